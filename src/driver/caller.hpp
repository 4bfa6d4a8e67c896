#pragma once

#include <string>

#include "src/solver/solver.hpp"

namespace rookery {

struct Config;

/// A program that embeds a whole run, such as the Python package. It takes the place of stderr and of
/// signals. Its functions are called on the run's thread, except where it is noted.
class Caller {
  public:
    virtual ~Caller() = default;

    /// These three are called on rank 0 alone. A quiet run gives only warnings.
    virtual void note(const std::string& text) = 0;
    virtual void warn(const std::string& text) = 0;
    virtual void show_progress(double fraction, const std::string& text) = 0;

    /// Any thread may ask these two. See Observer.
    virtual bool wants_to_stop() const = 0;
    virtual bool has_given_up() const = 0;

    /// This is called once the objective has been compiled. It may throw to refuse the run.
    virtual void before_search(const Config& config, const Hardware& hardware) = 0;

    /// This is called before each stretch of work in which the objective runs.
    virtual void before_scoring() = 0;

    /// These three are called on every rank, so they may use the solver's collective functions.
    virtual void after_resuming(Solver& solver, const Config& config) = 0;
    virtual void after_step(Solver& solver) = 0;
    virtual void after_search(Solver& solver, const Config& config, const Result& result) = 0;
};

}  // namespace rookery
