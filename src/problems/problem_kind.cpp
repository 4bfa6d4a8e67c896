#include "src/problems/problem_kind.hpp"

#include <cmath>

#include "kernels/system/wording.hpp"
#include "src/problems/at_bounds.hpp"
#include "src/problems/constraint_report.hpp"
#include "src/problems/levels.hpp"
#include "src/problems/objectives.hpp"
#include "src/problems/search_space.hpp"
#include "src/problems/table_keys.hpp"

namespace rookery {
namespace {

void explain_positions(const Problem& problem, Precision precision, Result& result) {
    result.at_bounds = coordinates_at_bounds(problem, precision, result.best_position);
    result.words = words_at(problem, result.best_position);
    if (!result.front || problem.words.empty()) return;
    for (const std::vector<double>& position : result.front->positions)
        result.front->words.push_back(words_at(problem, position));
}

}  // namespace

std::string ProblemKind::describe(const Problem& problem, const Parameters& parameters,
                                  const Inputs& inputs) const {
    return problem_line(problem, name(parameters), parameters) + describe_table(problem.table, inputs);
}

std::string ProblemKind::problem_line(const Problem& problem, const std::string& title,
                                      const Parameters& parameters) {
    return fmt::format("problem   {} {} in {}, {} precision\n", describe_goal(problem), title,
                       counted(problem.dimensions, "dimension"), parameters.text("compute.precision"));
}

PointValues ProblemKind::score(const Specification& specification, const Hardware& hardware,
                               const Matrix& point) const {
    return values_at(point, specification, hardware).front();
}

void ProblemKind::complete(const Specification& specification, Solver& /*solver*/, Result& result) const {
    if (!std::isfinite(result.best_value)) return;
    explain_positions(specification.problem, specification.compute.precision, result);
}

void ProblemKind::warn_of(const Problem& problem, const Result& result, Reporter& reporter) const {
    if (!result.at_bounds.empty() && result.status != Status::interrupted)
        reporter.warn(describe_at_bounds(problem, result.at_bounds));
    if (const std::string failures = describe_failures(result.constraints); !failures.empty())
        reporter.warn(failures);
}

// The file holds neither at_bounds nor the words, since they follow from the saved position and
// configuration.
void ProblemKind::read_result(const RunFile& file, const LoadContext& context, Result& result) const {
    if ((result.best_position.empty() && !result.front) || !std::isfinite(result.best_value)) return;
    load_saved_box(context);
    if (context.problem.dimensions != result.dimensions)
        file.refuse("its position does not match its configuration");
    explain_positions(context.problem, context.compute.precision, result);
}

void ProblemKind::load_saved_box(const LoadContext& context) const { load_box(context); }

}  // namespace rookery
