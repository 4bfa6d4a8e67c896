#include "src/solver/evaluation.hpp"

#include <algorithm>
#include <array>
#include <cmath>

#include "src/solver/packing.hpp"
#include "src/solver/plan.hpp"

namespace rookery {
namespace {

/// Makes the point the only start, and has it scored as it stands: in bounds or not, but with whole integers.
bool place(Matrix point, Problem& problem) {
    bool in_bounds = true;
    for (Index i = 0; i < problem.dimensions; ++i) {
        in_bounds &= point(0, i) >= problem.lower[i] && point(0, i) <= problem.upper[i];
    }
    for (const Index i : problem.integers) point.cells[static_cast<std::size_t>(i)] = std::rint(point(0, i));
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

Evaluation evaluate(Entries entries, const std::function<Matrix(Index dimensions)>& point_of,
                    const Crew& crew) {
    bool in_bounds = true;
    entries.erase("problem.start");
    Prepared prepared(entries, {}, crew, [&](Config& config) {
        in_bounds = place(point_of(config.problem.dimensions), config.problem);
    });
    Config& config = prepared.config;
    if (config.problem.knapsack) return weigh(*config.problem.knapsack, config.problem.starts.cells);
    config.problem.integers.clear();
    config.problem.logarithmic.clear();
    config.population = 1;
    config.islands.count = 1;
    config.islands.migrants = 0;
    prepared.start_host_objective(crew);

    const std::unique_ptr<Backend> backend = prepared.hardware.make_backend();
    const auto island = make_still_population(*backend, setup_for(config, {1, 1}, 0));
    backend->commit();
    island->seed(0, std::array<Byte, 1>{1});
    const Score<double> score = island->survey().islands.front().best;
    return {config.problem.signed_value(score.value), score.violation, score.feasible(), in_bounds,
            prepared.hardware.backend_name()};
}

}  // namespace rookery
