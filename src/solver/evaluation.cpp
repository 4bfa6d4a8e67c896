#include "src/solver/evaluation.hpp"

#include <array>

#include "src/solver/plan.hpp"

namespace rookery {

Evaluation evaluate(Config config, const Matrix& point, const Crew& crew) {
    config.problem.starts = point;
    config.population = 1;
    config.islands.count = 1;
    config.islands.migrants = 0;
    crew.confirm();
    const Hardware hardware = claim_hardware(config.compute, crew);
    const std::unique_ptr<Backend> backend = hardware.make_backend();
    const auto island = make_still_population(*backend, setup_for(config, {1, 1}, 0));
    backend->commit();
    island->seed(0, std::array<Byte, 1>{1});
    const Score<double> score = island->survey().islands.front().best;

    const Problem& problem = config.problem;
    bool in_bounds = true;
    for (Index i = 0; i < problem.dimensions; ++i) {
        in_bounds &= point(0, i) >= problem.lower[i] && point(0, i) <= problem.upper[i];
    }
    return {problem.signed_value(score.value), score.violation, score.feasible(), in_bounds,
            hardware.backend_name()};
}

}  // namespace rookery
