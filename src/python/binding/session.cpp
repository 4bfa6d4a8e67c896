#include "src/python/binding/session.hpp"

#include <nanobind/stl/map.h>
#include <nanobind/stl/optional.h>
#include <nanobind/stl/string.h>
#include <nanobind/stl/vector.h>

#include "src/driver/checkpoint.hpp"
#include "src/driver/run.hpp"
#include "src/python/binding/results.hpp"
#include "src/solver/score_points.hpp"
#ifndef ROOKERY_WITHOUT_MPI
#include "mpi/mpi_communicator.hpp"
#endif

namespace rookery::python {
namespace {

/// `handle` is the Fortran handle of an MPI communicator, which is the form that all MPIs share.
std::unique_ptr<mpi::Communicator> ranks_of(std::optional<int> handle) {
    if (!handle) return mpi::make_serial_communicator();
#ifdef ROOKERY_WITHOUT_MPI
    throw Error(Status::bad_input,
                "comm has several ranks, but this package was built without MPI. Build it against your MPI "
                "with: pip install . -C cmake.define.ROOKERY_MPI=ON");
#else
    int has_started = 0;
    MPI_Initialized(&has_started);
    if (has_started == 0)
        throw Error(Status::bad_input,
                    "mpi4py uses another MPI than the one that this package was built with");
    return mpi::duplicate(MPI_Comm_f2c(*handle));
#endif
}

Inputs inputs_of(nb::handle job) {
    Inputs inputs;
    for (const auto& [key, array] : nb::cast<nb::dict>(job.attr("numbers")))
        inputs.numbers[nb::cast<std::string>(key)] = std::make_shared<const Matrix>(matrix_of(array));
    inputs.texts = nb::cast<std::map<std::string, std::string>>(job.attr("texts"));
    return inputs;
}

}  // namespace

nb::dict Session::solve(nb::handle job) {
    job_ = job;
    has_callback_ = !job.attr("callback").is_none();
    has_check_ = !job.attr("check").is_none();
    const auto saved = nb::cast<std::string>(job.attr("saved_file"));
    const Request request{.config_file = nb::cast<std::string>(job.attr("config_file")),
                          .overrides = nb::cast<std::vector<std::string>>(job.attr("overrides")()),
                          .overwrite = nb::cast<bool>(job.attr("overwrite")),
                          .quiet = !nb::cast<bool>(job.attr("display").attr("is_shown")),
                          .resume = nb::cast<bool>(job.attr("resume"))};
    const nb::object gpu_callable = job.attr("gpu_function");
    GpuFunction gpu_function(gpu_callable, guard_);
    gpu_function.values_at_a_point = nb::cast<std::size_t>(job.attr("value_count")());
    const CallerInputs from_caller = inputs_of_caller(gpu_function);
    Inputs inputs = inputs_of(job);
    inputs.from_caller = &from_caller;
    const auto handle = nb::cast<std::optional<int>>(job.attr("communicator_handle")());

    Result result;
    {
        const nb::gil_scoped_release without_gil;
        const auto ranks = ranks_of(handle);
        ranks_ = ranks.get();
        const RunContext context(*ranks, request.quiet, this);
        result = context.run_collectively([&] {
            if (!saved.empty()) return resume(saved, request, context, &from_caller);
            Entries entries = gather_entries(request.config_file, request.overrides);
            entries.try_emplace("output.file", Entry{Value("none"), "", ""});
            return rookery::solve(entries, request, context, std::move(inputs));
        });
    }
    // A saved run that had nothing left to do is not searched.
    if (history_.empty()) return load(result.output);
    result.best_position = std::move(position_);
    nb::dict fields = fields_of(result);
    fields["history"] = history_of(history_, is_maximised_);
    fields["why_cpu"] = text_of(why_cpu_);
    if (fit_record_) fields["fit_record"] = fit_record_->as_dictionary();
    return fields;
}

// The job keeps the functions alive, so they need no references, which only a thread with the GIL may drop.
CallerInputs Session::inputs_of_caller(GpuFunction& gpu_function) {
    CallerInputs inputs;
    if (const nb::object function = job_.attr("function"); !function.is_none()) {
        inputs.make_scorer = [this, held = nb::handle(function)](const Problem& problem) {
            return make_scorer(held, problem, guard_, best_answer_);
        };
    }
    if (const nb::object gradient = job_.attr("gradient"); !gradient.is_none()) {
        inputs.gradient = [this, held = nb::handle(gradient)](auto point, auto slopes) {
            write_gradient(held, guard_, point, slopes);
        };
    }
    if (!job_.attr("gpu_function").is_none()) inputs.gpu_function = &gpu_function;
    if (!job_.attr("starts").is_none()) inputs.starts = matrix_of(job_.attr("starts"));
    return inputs;
}

nb::dict Session::best_answer() const {
    nb::dict fields;
    fields["best_position"] = array_of(best_answer_.point);
    fields["best_value"] = best_answer_.point.empty() ? NAN : best_answer_.value;
    fields["violation"] = best_answer_.score.violation;
    fields["feasible"] = best_answer_.score.feasible();
    fields["evaluations"] = best_answer_.answers;
    return fields;
}

nb::object Session::take_exception() {
    return guard_.error.is_valid() ? std::exchange(guard_.error, {}) : nb::none();
}

void Session::note(const std::string& text) {
    guard_.call([&] { job_.attr("display").attr("note")(text_of(text)); });
}

void Session::warn(const std::string& text) {
    guard_.call([&] { job_.attr("warnings").attr("append")(text_of(text)); });
}

void Session::show_progress(double fraction, const std::string& text) {
    guard_.call([&] { job_.attr("display").attr("progress")(fraction, text_of(text)); });
}

void Session::before_search(const Config& config, const Hardware& hardware) {
    is_maximised_ = config.problem.maximize;
    why_cpu_ = hardware.why_cpu;
    if (has_check_) check_objective(config, hardware);
}

void Session::check_objective(const Specification& specification, const Hardware& hardware) {
    constexpr Index count = 4;
    const Problem& problem = specification.problem;
    Matrix points = random_points(problem, specification.compute.precision, count);
    std::vector<double> scores;
    for (const auto& [values, violation] : values_at(points, specification, hardware)) {
        scores.insert(scores.end(), values.begin(), values.end());
        scores.push_back(violation);
    }
    for (Index cell = 0; double& x : points.cells) x = problem.value_at_level(cell++ % problem.dimensions, x);
    const bool agrees = guard_.call([&] {
        job_.attr("check")(array_of(points.cells, {count, static_cast<std::size_t>(problem.dimensions)}),
                           array_of(scores, {count, value_count(problem) + 1}),
                           problem.objective.constraints.tolerance,
                           specification.compute.precision == Precision::single);
    });
    if (!agrees) throw InputError("the traced function has failed its check");
}

void Session::after_step(Solver& solver) {
    // Python runs a signal's handler only when it is asked to, and a compiled objective never asks.
    constexpr double seconds_between_signals = 0.05;
    if (since_signals_.seconds() > seconds_between_signals) {
        since_signals_.lap();
        guard_.call([] {
            if (PyErr_CheckSignals() != 0) throw nb::python_error();
        });
    }
    if (!has_callback_) return;
    const std::vector<double> position = solver.best_position();
    const ProgressReport report = solver.report();
    if (!guard_.wants_to_stop) {
        guard_.call([&] {
            const nb::object stops = job_.attr("callback")(
                array_of(position), report.best_value, report.feasible, report.iteration, report.evaluations);
            if (nb::cast<bool>(stops)) stop();
        });
    }
    if (ranks_->any(guard_.wants_to_stop)) solver.heed_cancellation();
}

void Session::after_search(Solver& solver, const Config& config, const Result& result) {
    position_ = solver.best_position();
    history_ = solver.history();
    if (config.problem.objective.traits.is_fit) fit_record_.emplace(config, result, *ranks_);
}

nb::dict load(const std::string& path) {
    const RunContext context(mpi::serial_communicator(), true);
    return context.run_collectively([&] {
        const Checkpoint checkpoint(path);
        Result result = checkpoint.reported_result();
        result.best_position.clear();
        checkpoint.file().each_piece_of_position([&](std::span<const double> piece) {
            result.best_position.insert(result.best_position.end(), piece.begin(), piece.end());
        });
        nb::dict fields = fields_of(result);
        fields["history"] = history_of(checkpoint.file());
        return fields;
    });
}

}  // namespace rookery::python
