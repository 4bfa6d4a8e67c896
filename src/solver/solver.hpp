// Runs a search, a step at a time. A solver prints nothing and catches no signal. It opens no file but the
// cache of compiled kernels, and has no global state, so a program may embed it, and may run several at once
// on different threads.
//
//     Solver solver(specification, claim_hardware(specification.compute));
//     solver.start();
//     while (solver.step()) {}
//     const Result result = solver.result();
#pragma once

#include "rookery/types.hpp"
#include "src/solver/distributed_array.hpp"
#include "src/solver/epoch_loop.hpp"
#include "src/solver/result_rules.hpp"

namespace rookery {

/// What an earlier start of the same run has left.
struct EarlierStart {
    double seconds;  ///< The time that it spent solving.
    Score<double> best;

    /// Returns this rank's coordinates of its best point. It is called only if the state holds none as good.
    std::function<std::vector<double>()> read_best_position;

    /// Puts the saved numbers into the arrays under /state, and returns the saved history. It is empty if the
    /// earlier start was cut short while it was seeding, and so left no state.
    std::function<History(const std::vector<DistributedArray>& state)> read_state = {};

    std::optional<Front> front = {};  ///< With several objectives, `best` is this one's score.
};

struct SolverOptions {
    const mpi::Communicator* ranks = &mpi::serial_communicator();
    Observer* observer = nullptr;
    Stopwatch job_clock = {};  ///< The job's limit and the set-up time count from this clock's start.
};

/// The constructor and every function that is not const are collective, except for cancel(). All that the
/// solver is given by reference or by pointer must outlive it. On several ranks, see share_any_failure().
class Solver {
  public:
    /// Chooses the grid and declares the islands, but allocates nothing. Throws InputError if the
    /// specification is unsound, or if they cannot fit.
    Solver(const Specification& specification, const Hardware& hardware, const SolverOptions& options = {});
    Solver(Specification&& specification, const Hardware& hardware,
           const SolverOptions& options = {}) = delete;

    /// Allocates and compiles. It then seeds the islands, or restores them from an earlier start.
    void start(const std::optional<EarlierStart>& earlier = {});

    /// Makes at least one iteration, unless the run has stopped, and at most `limit`. It takes about a
    /// tenth of a second where iterations are shorter than that. Returns whether the run can go on.
    bool step(Index limit = std::numeric_limits<Index>::max());

    /// Asks the run to stop soon, with the reason "cancelled". Any thread of any one rank may call it.
    void cancel() noexcept { context_.cancelled = true; }

    /// Makes a cancellation take effect before another step. Otherwise the ranks hear of it during that step.
    void heed_cancellation();

    /// Returns nothing while the run can go on.
    std::optional<std::string_view> stop_reason() const { return stop_reason_; }

    /// Returns the best so far. Asking for it does not change the run's course.
    Result result();

    /// Returns the best position, even if it is too long for a Result.
    std::vector<double> best_position() { return loop_.incumbent->gather_position(best()); }

    /// Returns the progress at the ends of the epochs, and now. Its values are negated if they are maximised.
    std::vector<History::Row> history() { return loop_.history_until_now(best().score); }

    /// Returns views of the run's results, and `with_state` of all that a resume needs. They must be read in
    /// order, before any other call to the solver.
    std::vector<DistributedArray> snapshot(bool with_state);

    ProgressReport report() const { return loop_.report(); }

    /// Returns the age of the job at the last step, by a clock that is the same on every rank.
    double job_seconds() const { return loop_.status.stop_inputs.job_seconds; }

    const SeedingOutcome& seeding() const { return loop_.seeding(); }
    bool made_no_headway() const { return loop_.made_no_headway(); }
    const RankResources& resources() const { return resources_; }

    /// Returns the memory of the rank that holds most.
    Index memory_bytes() const { return memory_bytes_; }

  private:
    const BestPoint& best();

    Observer no_observer_;
    RankResources resources_;
    LoopContext context_;
    Index memory_bytes_;
    EpochLoop loop_;
    std::optional<BestPoint> best_;  ///< It is kept until the migrant buffer is next written.
    std::optional<std::string_view> stop_reason_;
    double setup_seconds_ = 0;
    bool has_started_ = false;
};

}  // namespace rookery
