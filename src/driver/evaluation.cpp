#include "src/driver/evaluation.hpp"

#include "src/problems/levels.hpp"
#include "src/solver/score_points.hpp"

namespace rookery {
namespace {

/// Makes the point the problem's only starting point, so that an objective file's trial includes it. Returns
/// whether the point lies within the bounds.
bool set_only_start(Matrix point, Problem& problem) {
    for (const auto& [i, levels] : problem.levels)
        point.cells[static_cast<std::size_t>(i)] = checked_level(problem, i, point(0, i), "");
    bool in_bounds = true;
    for (Index i = 0; i < problem.dimensions; ++i) {
        in_bounds &= point(0, i) >= problem.lower[i] && point(0, i) <= problem.upper[i];
    }
    round_integers(point, problem);
    problem.starts = std::move(point);
    return in_bounds;
}

}  // namespace

Evaluation evaluate(Entries entries, const std::function<Matrix(const Problem&)>& point_of,
                    const RunContext& context) {
    bool in_bounds = true;
    entries.erase("problem.start");
    LoadedRun run(entries, {}, context, [&](Config& config) {
        in_bounds = set_only_start(point_of(config.problem), config.problem);
    });
    Config& config = run.config;
    config.kind->start(config.problem, 1, run.hardware, context.ranks(), run.monitor);
    context.check_all_ranks();
    if (const std::string code = config.kind->user_code(); !code.empty())
        context.watchdog().enter(Watchdog::Phase::trial, code);
    const PointValues at = config.kind->score(config, run.hardware, config.problem.starts);
    config.kind->finish();
    return {at, in_bounds, run.hardware.backend_name()};
}

}  // namespace rookery
