// A kind of problem, such as an objective file or a knapsack, brings its own keys, loading and results. The
// solver and the driver know only this interface. To add a kind, derive from ProblemKind, and list the new
// class in registry.cpp.
#pragma once

#include "src/problems/load_context.hpp"
#include "src/problems/reporter.hpp"
#include "src/problems/run_start.hpp"
#include "src/solver/score_points.hpp"
#include "src/solver/solver.hpp"
#include "src/store/run_file.hpp"

namespace rookery {

/// What `auto` has settled before the islands begin, for a problem that has an algorithm of its own.
struct Presolve {
    double bound;    ///< No point is better. It is negated when maximising, as scores are.
    Index patience;  ///< The search has settled after so many iterations without a gain.
    double seconds;  ///< It counts as solving time.
};

/// One object serves one run, which calls its functions in the order in which they are declared. The defaults
/// suit a function of real numbers that is ready to run once it is loaded.
class ProblemKind {
  public:
    virtual ~ProblemKind() = default;

    /// Fills in the problem from its keys and files. It compiles and runs none of the user's code.
    virtual void load(const LoadContext& context) = 0;

    /// Returns the problem's name, as the plan gives it.
    virtual std::string name(const Parameters& parameters) const = 0;

    /// Returns the errors at which the run notes its evaluations, if the problem is a benchmark that has any.
    virtual Targets targets(const Problem& /*problem*/) const { return {}; }

    /// Returns the plan's lines about the problem.
    virtual std::string describe(const Problem& problem, const Parameters& parameters,
                                 const Inputs& inputs) const;

    /// Names the user's code, if any runs in this process, where it may hang or crash.
    virtual std::string user_code() const { return ""; }

    /// Returns what the user should be told before a saved run's code is run again, if anything.
    virtual std::string resume_notice(const RunFile& /*file*/) const { return ""; }

    /// Makes the objective ready for this hardware. It comes before the algorithm's defaults are chosen.
    virtual void compile(Specification& /*specification*/, const Hardware& /*hardware*/,
                         Reporter& /*reporter*/) {}

    /// Serves `auto`, if the kind has an algorithm of its own. It may add starts, and set that algorithm's
    /// defaults.
    virtual std::optional<Presolve> presolve(const LoadContext& /*context*/, BackendKind /*backend*/) {
        return std::nullopt;
    }

    /// Starts anything that scores points outside our kernels, in batches of `points`. It may lower the
    /// hardware's threads to the number that it can use. It is collective.
    virtual void start(Problem& /*problem*/, Index /*points*/, Hardware& /*hardware*/,
                       const mpi::Communicator& /*ranks*/, Reporter& /*reporter*/) {}

    /// Takes over what save() has put into the file of an earlier start.
    virtual void restore(const RunFile& /*file*/) {}

    /// Opens any files that are written as the search goes. It is collective.
    virtual void open_logs(const Problem& /*problem*/, const RunStart& /*start*/,
                           const mpi::Communicator& /*ranks*/, Reporter& /*reporter*/) {}

    /// Scores one point outside a run. It is collective.
    virtual PointValues score(const Specification& specification, const Hardware& hardware,
                              const Matrix& point) const;

    /// Ends what start() has begun. It is collective.
    virtual void finish() {}

    /// Adds to a result what the solver does not know. It is collective.
    virtual void complete(const Specification& specification, Solver& solver, Result& result) const;

    /// Adds to a run's file. `with_state` says whether the run must be able to resume from it.
    virtual void save(RunRecord& /*record*/, bool /*with_state*/, const mpi::Communicator& /*ranks*/) const {}

    /// Prints any warnings about the result of a run that has stopped. It is collective.
    virtual void warn_of(const Problem& problem, const Result& result, Reporter& reporter) const;

    /// Adds to a saved result what complete() had added. It is called without load().
    virtual void read_result(const RunFile& file, const LoadContext& context, Result& result) const;

  protected:
    /// Returns the plan's first line about a problem that has this title.
    static std::string problem_line(const Problem& problem, const std::string& title,
                                    const Parameters& parameters);

    /// Fills in the box of a saved run, for read_result().
    virtual void load_saved_box(const LoadContext& context) const;
};

/// Describes one kind in the registry.
struct ProblemKindInfo {
    /// The first key chooses the kind. The others are refused with any kind that does not list them.
    std::vector<Key> keys;

    std::unique_ptr<ProblemKind> (*make)(const Parameters& parameters);

    /// Only a program that embeds Rookery can choose such a kind, so no message offers it.
    bool needs_a_caller = false;

    const std::string& choosing_key() const { return keys.front().name; }
};

template <class Kind>
std::unique_ptr<ProblemKind> make_kind(const Parameters& /*parameters*/) {
    return std::make_unique<Kind>();
}

}  // namespace rookery
