// A run's configuration: parsed once, checked, and the same on every rank.
#pragma once

#include <optional>

#include "kernels/islands/algorithm.hpp"
#include "src/config/entries.hpp"
#include "src/config/inputs.hpp"

namespace rookery {

enum class IslandTopology { leader, ring, none };

struct IslandRules {
    Index count;
    Index interval;
    IslandTopology topology;
    Index migrants;  ///< 0 where there is no migration.
    Index restart;   ///< 0 for never.
};

struct StopRules {
    Index iterations;
    std::optional<Index> evaluations;
    std::optional<double> seconds;
    std::optional<double> job_seconds;
    std::optional<double> target;  ///< Negated when maximising, as scores are.
    std::optional<Index> stall;

    /// Nothing if there is no target.
    std::optional<bool> target_is_reached_by(Score<double> score) const {
        if (!target) return std::nullopt;
        return score.feasible() && score.value <= *target;
    }
};

struct ComputeRules {
    std::optional<BackendKind> backend = {};
    Precision precision = Precision::double_;
    std::optional<Index> slices = {};
    std::optional<Index> threads = {};
    std::optional<Index> memory = {};
    bool sliced_path = false;
    bool time_stages = false;
};

struct OutputRules {
    bool wanted;
    std::filesystem::path file;  ///< Empty for a new name.
    double checkpoint_seconds;
    bool state;
    Index trace_every;
    Index trace_bytes;
};

/// For a library or a command.
struct HostRules {
    std::string library;
    std::vector<std::string> command;
    std::string folder;
    std::optional<double> timeout;
};

struct Config {
    Parameters parameters;  ///< With every default that shapes the result.
    const Algorithm* algorithm;
    Problem problem;
    Word64 seed;
    Index population;        ///< Members of an island.
    Index first_population;  ///< At its start.
    IslandRules islands;
    StopRules stop;
    ComputeRules compute;
    OutputRules output;
    HostRules host;
    Inputs inputs;
    std::vector<std::string> warnings;
    StopCheck check_stop;  ///< For the long stretches of loading.

    Index most_trace_frames() const {
        return output.trace_bytes / Index{sizeof(float)} / islands.count / population / problem.dimensions;
    }

    /// Less what belongs to one start: the grid, the threads, the back end, the job's time and the output's
    /// path.
    std::string lasting_toml() const;
};

/// The entries of a TOML file, if one is named, under KEY=VALUE overrides.
Entries gather_entries(const std::string& toml_file, const std::vector<std::string>& overrides);

/// output.file, if it is set.
std::optional<std::string> output_of(const Entries& entries);

/// Throws InputError, which names the key and where it was set. A file that is among the `inputs` is not
/// read. `prepare` runs once the problem is loaded: defaults may depend on what compiling an objective shows.
Config resolve(
    const Entries& entries, Inputs inputs = {}, const std::function<void(Config&)>& prepare = {},
    const StopCheck& check_stop = [] {});

}  // namespace rookery
