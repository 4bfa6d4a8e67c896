// One run from Python. It reads a Job of rookery/_job.py, and calls back the functions that the job holds.
#pragma once

#include "kernels/system/stopwatch.hpp"
#include "src/driver/caller.hpp"
#include "src/python/binding/fit_record.hpp"
#include "src/python/binding/functions.hpp"

namespace rookery::python {

class Session final : public Caller {
  public:
    /// Returns the fields of the result. It frees the GIL, except while it calls Python. Throws Error.
    nb::dict solve(nb::handle job);

    /// Any Python thread may call these four at any time.
    void stop() { guard_.wants_to_stop = true; }
    bool has_begun_scoring() const { return has_begun_scoring_; }
    nb::dict best_answer() const;

    /// Hands over the first exception that a function of the job has raised, or None.
    nb::object take_exception();

    void note(const std::string& text) override;
    void warn(const std::string& text) override;
    void show_progress(double fraction, const std::string& text) override;
    bool wants_to_stop() const override { return guard_.wants_to_stop; }
    bool has_given_up() const override { return guard_.has_given_up; }
    void before_search(const Config& config, const Hardware& hardware) override;
    void before_scoring() override { has_begun_scoring_ = true; }
    void after_resuming(Solver& /*solver*/, const Config& /*config*/) override {}
    void after_step(Solver& solver) override;
    void after_search(Solver& solver, const Config& config, const Result& result) override;

  private:
    CallerInputs inputs_of_caller(GpuFunction& gpu_function);
    void check_objective(const Specification& specification, const Hardware& hardware);

    nb::handle job_;
    const mpi::Communicator* ranks_ = nullptr;
    bool has_callback_ = false;
    bool has_check_ = false;
    Guard guard_;
    std::atomic<bool> has_begun_scoring_ = false;
    Stopwatch since_signals_;

    BestAnswer best_answer_;
    bool is_maximised_ = false;
    std::string why_cpu_;
    std::optional<FitRecord> fit_record_;
    std::vector<double> position_;
    std::vector<History::Row> history_;
};

/// Returns the fields of a saved run's result. Throws Error.
nb::dict load(const std::string& path);

}  // namespace rookery::python
