// A saved run, as something to go on from.
#pragma once

#include "src/config/config.hpp"
#include "src/solver/progress.hpp"
#include "src/store/run_file.hpp"

namespace rookery {

/// Throws InputError wherever the file is damaged or does not fit. It compiles and loads no code.
class Checkpoint {
  public:
    explicit Checkpoint(const std::filesystem::path& path);

    const RunFile& file() const { return file_; }
    const Result& result() const { return result_; }

    /// The same with at_bounds, which is not stored but follows from the saved configuration.
    Result reported_result() const;

    /// The saved configuration under KEY=VALUE overrides, and the saved inputs that those leave standing.
    std::pair<Entries, Inputs> continued_with(const std::vector<std::string>& overrides) const;

    /// Refuses a configuration that would not continue the same run, naming the key. One that is not yet
    /// `complete` with its defaults is held only to the keys that it has.
    void require_same_run(const Config& config, bool complete) const;

    /// Whether the rule that ended the run still holds, so that there is nothing to do.
    bool is_finished_under(const Config& config) const;

    /// False only if the run was stopped before its first population was scored.
    bool can_go_on() const;

    History history(const Config& config) const;

    /// What a host objective answered in the iteration that was cut short, as an AnswerLog holds it.
    Matrix answers(Index columns) const;

    std::vector<double> best_position(Index dimensions, Range coordinates) const;

    /// The entries, with any default that has changed since the file was written set as it was.
    Entries with_former_defaults(Entries entries) const;

  private:
    void require_same(const std::string& key, const std::optional<std::string>& print) const;

    RunFile file_;
    Result result_;
    Entries entries_;
    Inputs inputs_;
    Parameters parameters_;
    std::map<std::string, std::string> prints_;
};

}  // namespace rookery
