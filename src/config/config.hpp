// A run's configuration is parsed once and checked, and is the same on every rank.
#pragma once

#include "src/config/entries.hpp"
#include "src/problems/problem_kind.hpp"

namespace rookery {

struct OutputRules {
    bool wanted = false;
    std::filesystem::path file;  ///< It is empty if a new name is to be chosen.
    double checkpoint_seconds = 0;
    bool state = false;
    Index trace_every = 0;
    Index trace_bytes = 0;
};

/// Extends the solver's specification with what the driver needs.
struct Config : Specification {
    Parameters parameters;  ///< They include every default that affects the result.
    std::unique_ptr<ProblemKind> kind;
    std::optional<Presolve> presolve;
    OutputRules output;
    Inputs inputs;
    std::vector<std::string> warnings;
    bool has_default_algorithm = false;

    /// `auto` sizes its mix for this back end. Whoever finds the hardware sets it.
    BackendKind backend = BackendKind::cpu;

    LoadContext load_context(StopCheck check_stop = [] {}) {
        return {parameters, inputs, problem, compute, warnings, std::move(check_stop)};
    }

    Index most_trace_frames() const {
        return output.trace_bytes / Index{sizeof(float)} / member_count() / problem.dimensions;
    }

    /// Returns the keys as TOML, without those that belong to one start: the grid, the threads, the back end,
    /// the job's time and the output's path.
    std::string saved_toml() const;
};

/// Returns the entries of the TOML file, if one is named, with the KEY=VALUE overrides applied.
Entries gather_entries(const std::string& toml_file, const std::vector<std::string>& overrides);

/// Returns output.file, if it is set.
std::optional<std::string> output_of(const Entries& entries);

/// Checks the keys and chooses the kind of problem, but loads nothing, and leaves the islands and the
/// stopping rules unset. Throws KeyError.
Config check_keys(const Entries& entries, Inputs inputs);

/// Returns the whole configuration, or throws an InputError that names the key and where it was set. A file
/// that is already among the `inputs` is not read again. `prepare` runs once the problem is loaded, since the
/// algorithm's defaults may depend on what is learned by compiling the objective.
Config resolve(
    const Entries& entries, Inputs inputs = {}, const std::function<void(Config&)>& prepare = {},
    const StopCheck& check_stop = [] {});

}  // namespace rookery
