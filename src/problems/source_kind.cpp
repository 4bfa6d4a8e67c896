#include "src/problems/source_kind.hpp"

#include <cmath>
#include <utility>

#include "kernels/descent/sqp/sqp.hpp"
#include "kernels/objective_code/file_derivatives.hpp"
#include "kernels/objective_code/objective_file.hpp"
#include "src/problems/constant_keys.hpp"
#include "src/problems/constraint_report.hpp"
#include "src/problems/fit/fit_keys.hpp"
#include "src/problems/fit/residual_layout.hpp"
#include "src/problems/fit/saved_fit.hpp"
#include "src/problems/further_tables.hpp"
#include "src/problems/objectives.hpp"
#include "src/problems/open_bounds.hpp"
#include "src/problems/registry.hpp"
#include "src/problems/search_space.hpp"
#include "src/problems/table_keys.hpp"
#include "src/readers/source/objective_source.hpp"

namespace rookery {
namespace {

/// A mention of data() that is not x.data() does no harm, and costs at most a copy of the point.
bool may_take_a_pointer(std::string text) {
    std::erase_if(text, [](unsigned char c) { return std::isspace(c) != 0; });
    return text.find("data()") != std::string::npos;
}

}  // namespace

void SourceKind::load(const LoadContext& context) {
    path_ = context.parameters.text("problem.source");
    ObjectiveCode& objective = context.problem.objective;
    objective.source = {path_,
                        context.from_file("problem.source", context.inputs.texts, read_objective_source)};
    objective.constants = constants_for_a_file(context.parameters);
    TableCodes codes = load_table(context);
    load_further_tables(context, codes);
    load_declarations(context);
    has_named_bounds(context.parameters) ? load_with_open_bounds(context, {}, load_search_space)
                                         : load_search_space(context);
    load_tolerance(context.parameters, objective.constraints);
    if (context.problem.dimensions <= most_contiguous && may_take_a_pointer(objective.source.text))
        objective.copied_coordinates = context.problem.dimensions;
}

void SourceKind::load_saved_box(const LoadContext& context) const {
    has_named_bounds(context.parameters) ? load_with_open_bounds(context, {}, load_box) : load_box(context);
}

void SourceKind::load_declarations(const LoadContext& context) {
    if (context.parameters.has("problem.data")) table_ = context.inputs.numbers.at("problem.data");
    fit_rules_ = load_fit_rules(context);
    context.problem.objective.declarations =
        table_declarations(context.problem, context.inputs) + fit_declarations(fit_rules_);
    parameters_ = context.parameters;
}

std::string SourceKind::name(const Parameters& /*parameters*/) const { return path_.filename(); }

std::string SourceKind::describe(const Problem& problem, const Parameters& parameters,
                                 const Inputs& inputs) const {
    return ProblemKind::describe(problem, parameters, inputs) + describe_further_tables(problem, inputs);
}

std::string SourceKind::user_code() const { return "the objective " + path_.string(); }

std::string SourceKind::resume_notice(const RunFile& file) const {
    return "compiling and running the objective saved in " + file.path().string();
}

void SourceKind::compile(Specification& specification, const Hardware& hardware, Reporter& reporter) {
    Problem& problem = specification.problem;
    const Precision precision = specification.compute.precision;
    // Each compilation begins with a new back end, and may follow a trial.
    const auto make_backend = [&] {
        reporter.end_trial();
        return hardware.make_backend();
    };
    const auto prepare = [&] {
        lister_ = prepare_objective_file(make_backend(), precision, problem,
                                         [&](const std::string& place) { reporter.begin_trial(place); });
    };
    try {
        prepare();
    } catch (const InputError&) {
        // The file may need a late constant at compile time, as a template's argument for example.
        if (std::exchange(problem.objective.late_constants, {}).empty()) throw;
        prepare();
    }
    if (parameters_.has("problem.tolerance") && !lister_) {
        throw KeyError("problem.tolerance",
                       "problem.tolerance has no effect unless the objective takes a Constraints&");
    }
    check_fit_keys(parameters_, problem);
    is_scored_by_rows_ = problem.objective.traits.form == Form::parts;
    if (problem.objective.traits.is_fit) require_enough_measurements(problem.objective.measurements, problem);
    may_differentiate_ =
        parameters_.find<std::string>("problem.derivatives").value_or("automatic") == "automatic";
    if (!problem.objective.derivatives.wants_exact || (lister_ && descent::sqp::suits(problem))) return;
    const auto obstacle = prepare_derivatives(make_backend, precision, problem,
                                              [&] { reporter.begin_trial("a check of its derivatives"); });
    if (!obstacle) return;
    may_differentiate_ = false;
    reporter.warn(*obstacle + "; its gradients come from finite differences, which are slower");
}

void SourceKind::complete(const Specification& specification, Solver& solver, Result& result) const {
    ProblemKind::complete(specification, solver, result);
    const Problem& problem = specification.problem;
    if (lister_ && std::isfinite(result.best_value) && !result.best_position.empty())
        result.constraints = reported(lister_->constraints_at(problem, result.best_position));
    // A run that must end soon has no time for this, and one that is still going has no need of it.
    const bool has_ended = result.status == Status::done && result.stop_reason != "running";
    if (!problem.objective.traits.is_fit || !has_ended || result.best_position.empty()) return;
    const auto sampler = make_residual_sampler([&] { return solver.resources().hardware().make_backend(); },
                                               specification.compute.precision, problem, may_differentiate_);
    result.fit = fit_statistics(*sampler, problem, fit_rules_, result);
}

void SourceKind::save(RunRecord& record, bool /*with_state*/, const mpi::Communicator& ranks) const {
    const std::optional<Fit>& fit = record.result.fit;
    if (!fit) return;
    save_fit(*fit, record, ranks);
    record.attributes["residuals_per_row"] = !table_              ? 0
                                             : is_scored_by_rows_ ? 1
                                                                  : residuals_per_row(*fit, *table_);
}

void SourceKind::warn_of(const Problem& problem, const Result& result, Reporter& reporter) const {
    ProblemKind::warn_of(problem, result, reporter);
    if (!result.fit) return;
    for (const std::string& warning : result.fit->warnings) reporter.warn(warning);
}

void SourceKind::read_result(const RunFile& file, const LoadContext& context, Result& result) const {
    ProblemKind::read_result(file, context, result);
    result.fit = read_fit(file, result.dimensions);
}

std::vector<Key> objective_file_keys() {
    std::vector<Key> keys{{"problem.constants.NAME", KeyType::number,
                           "a number that the objective file or the command reads as NAME"},
                          data_key()};
    for (const auto* more : {&fit_keys(), &named_bound_keys()})
        keys.insert(keys.end(), more->begin(), more->end());
    return keys;
}

ProblemKindInfo source_kind() {
    std::vector<Key> keys{{"problem.source", KeyType::path, "an objective file, in C++"}, tolerance_key()};
    for (const auto& more : {objective_file_keys(), further_table_keys()})
        keys.insert(keys.end(), more.begin(), more.end());
    return {with_objective_keys(keys), make_kind<SourceKind>};
}

}  // namespace rookery
