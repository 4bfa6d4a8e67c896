#include "src/api/c/embedded_run.hpp"

#include <fmt/format.h>

#include <cmath>
#include <cstring>

#include "src/driver/run.hpp"
#include "src/problems/caller_inputs.hpp"
#include "src/solver/result_rules.hpp"

namespace rookery::c {
namespace {

/// The driver's messages name the flags of the command line.
std::string with_our_flags(std::string message) {
    for (const auto& [theirs, ours] :
         {std::pair{"--resume", "ROOKERY_RESUME"}, {"--overwrite", "ROOKERY_OVERWRITE"}}) {
        if (const auto at = message.find(theirs); at != std::string::npos)
            message.replace(at, std::strlen(theirs), ours);
    }
    return message;
}

}  // namespace

class EmbeddedRun::Scorer final : public PointScorer {
  public:
    Scorer(EmbeddedRun& run, const Problem& problem, const BatchFunction& function)
        : run_(run), problem_(problem), function_(function) {}

    void score(const double* points, std::span<Answer> answers, const std::atomic<bool>& cancelled) override {
        if (cancelled) return;
        values_.assign(answers.size() * answer_width(problem_), NAN);
        if (!run_.wants_to_stop_ && call({std::ssize(answers), problem_.dimensions, points, values_}))
            return take_answer_rows(values_, points, problem_, answers, run_.best_);
        run_.wants_to_stop_ = true;
        run_.has_given_up_ = true;
    }

    bool takes_batches() const override { return true; }
    bool takes_whole_batches() const override { return (run_.flags_ & ROOKERY_SHORT_BATCHES) == 0; }
    bool needs_the_solvers_thread() const override { return true; }
    std::string trouble() const override { return ""; }

  private:
    /// An exception must not pass through the solver, which would lose its best point and its checkpoint.
    bool call(const Batch& batch) try { return function_(batch); } catch (...) {
        run_.thrown_by_function_ = std::current_exception();
        return false;
    }

    EmbeddedRun& run_;
    const Problem& problem_;
    const BatchFunction& function_;
    std::vector<double> values_;
};

Reply EmbeddedRun::solve(const Settings& settings, const BatchFunction& function) noexcept {
    Reply reply = reply_of([&] { return conclude(search(settings, function)); });
    if (stop_reason_ == "running") stop_reason_ = "error";
    return reply;
}

Result EmbeddedRun::search(const Settings& settings, const BatchFunction& function) {
    if ((flags_ & ~(ROOKERY_OVERWRITE | ROOKERY_RESUME | ROOKERY_SHORT_BATCHES)) != 0)
        throw InputError(fmt::format("flags = {} holds a flag that rookery.h does not list", flags_));
    CallerInputs from_caller{.starts = settings.starts()};
    if (function) {
        from_caller.make_scorer = [&](const Problem& problem) {
            dimensions_ = problem.dimensions;
            values_per_point_ = static_cast<Index>(answer_width(problem));
            return std::make_unique<Scorer>(*this, problem, function);
        };
    }
    Inputs inputs = settings.inputs();
    inputs.from_caller = &from_caller;
    const Request request{.overwrite = (flags_ & ROOKERY_OVERWRITE) != 0,
                          .resume = (flags_ & ROOKERY_RESUME) != 0};
    const auto ranks = mpi::make_serial_communicator();
    const RunContext context(*ranks, true, this);
    try {
        return context.run_collectively([&] {
            return rookery::solve(settings.entries(function != nullptr), request, context, std::move(inputs));
        });
    } catch (const Error& error) {
        throw Error(error.status(), with_our_flags(error.what()));
    }
}

void EmbeddedRun::before_search(const Config& config, const Hardware& /*hardware*/) {
    if (!config.problem.has_front()) return;
    throw InputError(
        "the problem has several objectives, but this interface returns one point; find a front with "
        "the program, the C++ library or Python");
}

void EmbeddedRun::after_resuming(Solver& solver, const Config& config) {
    const Result result = solver.result();
    take_best(result, solver.best_position(), best_score_of(result, config.problem));
}

void EmbeddedRun::after_search(Solver& solver, const Config& /*config*/, const Result& /*result*/) {
    whole_position_ = solver.best_position();
}

void EmbeddedRun::take_best(const Result& result, std::vector<double> position, Score<double> score) {
    if (!std::isfinite(result.best_value)) position.clear();
    best_ = {std::move(position), result.best_value, score, result.evaluations};
    dimensions_ = result.dimensions;
    iterations_ = result.iterations;
}

Reply EmbeddedRun::conclude(const Result& result) {
    take_best(result, std::exchange(whole_position_, {}).value_or(result.best_position),
              {result.violation, result.best_value});
    if (thrown_by_function_) std::rethrow_exception(thrown_by_function_);
    stop_reason_ = result.stop_reason;
    switch (result.status) {
        case Status::failure:
            return {result.status, "the output file could not be written: " + warnings_};
        case Status::no_feasible_point:
            return {result.status, best_.point.empty() ? "no point has had a finite value"
                                                       : "no point has met the constraints"};
        case Status::interrupted:
            return {result.status, "the search was stopped before its end"};
        default:
            return {result.status};
    }
}

rookery_result EmbeddedRun::best() const noexcept {
    const bool has_point = !best_.point.empty();
    return {has_point ? best_.value : NAN,
            best_.score.violation,
            has_point ? best_.point.data() : nullptr,
            dimensions_,
            values_per_point_,
            iterations_,
            best_.answers,
            stop_reason_.c_str(),
            warnings_.c_str()};
}

}  // namespace rookery::c
