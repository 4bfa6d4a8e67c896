#include "src/driver/evaluation.hpp"

#include <algorithm>
#include <cmath>

#include "kernels/knapsack/instance.hpp"
#include "src/driver/plan.hpp"
#include "src/problems/knapsack/packing.hpp"

namespace rookery {
namespace {

void round_integers(Matrix& points, const Problem& problem) {
    for (Index row = 0; row < points.rows; ++row) {
        for (const Index i : problem.integers)
            points.cells[static_cast<std::size_t>(row * points.columns + i)] = std::rint(points(row, i));
    }
}

/// Makes the point the only start, which an objective file is then inspected at.
bool place(Matrix point, Problem& problem) {
    bool in_bounds = true;
    for (Index i = 0; i < problem.dimensions; ++i) {
        in_bounds &= point(0, i) >= problem.lower[i] && point(0, i) <= problem.upper[i];
    }
    round_integers(point, problem);
    problem.starts = std::move(point);
    return in_bounds;
}

/// Its violation is the sum of its overloads.
Evaluation weigh(const knapsack::Instance& instance, const std::vector<double>& position) {
    if (!std::ranges::all_of(position, [](double x) { return x == 0 || x == 1; }))
        throw InputError("a knapsack's point has a 0 or a 1 for each item");
    const Packing packing = packing_of(instance, position);
    double overload = 0;
    for (std::size_t c = 0; c < packing.loads.size(); ++c)
        overload += std::max(packing.loads[c] - packing.capacities[c], 0.0);
    return {profit_of(instance, packing), overload, overload == 0, true, "cpu"};
}

}  // namespace

std::vector<Score<double>> scores_at(Matrix points, Config config, const Hardware& hardware) {
    // Each point is the given start of an island of one.
    round_integers(points, config.problem);
    config.problem.integers.clear();
    config.problem.logarithmic.clear();
    config.population = 1;
    config.islands.count = points.rows;
    config.islands.migrants = 0;
    config.compute.sliced_path = false;
    config.problem.starts = std::move(points);

    const std::unique_ptr<Backend> backend = hardware.make_backend();
    const auto islands = make_still_population(*backend, setup_for(config, {1, 1}, 0));
    backend->commit();
    islands->seed(0, std::vector<Byte>(static_cast<std::size_t>(config.islands.count), 1));
    std::vector<Score<double>> scores;
    for (const IslandReport& report : islands->status().islands) scores.push_back(report.best);
    return scores;
}

Evaluation evaluate(Entries entries, const std::function<Matrix(const Problem&)>& point_of,
                    const RunContext& context) {
    bool in_bounds = true;
    entries.erase("problem.start");
    LoadedRun prepared(entries, {}, context,
                       [&](Config& config) { in_bounds = place(point_of(config.problem), config.problem); });
    Config& config = prepared.config;
    if (knapsack::instance_of(config.problem))
        return weigh(*knapsack::instance_of(config.problem), config.problem.starts.cells);
    config.population = 1;
    config.islands.count = 1;
    prepared.start_host_objective(context);
    if (const std::string code = user_code_of(config.parameters); !code.empty())
        context.watchdog().enter(Watchdog::Stage::trial, code);
    const Score<double> score = scores_at(config.problem.starts, config, prepared.hardware).front();
    if (prepared.dealer) prepared.dealer->finish();
    return {config.problem.signed_value(score.value), score.violation, score.feasible(), in_bounds,
            prepared.hardware.backend_name()};
}

}  // namespace rookery
