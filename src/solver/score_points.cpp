#include "src/solver/score_points.hpp"

#include <cmath>

#include "kernels/core/random.hpp"

namespace rookery {

void round_integers(Matrix& points, const Problem& problem) {
    for (Index row = 0; row < points.rows; ++row) {
        for (const Index i : problem.integers)
            points.cells[static_cast<std::size_t>(row * points.columns + i)] = std::rint(points(row, i));
    }
}

Matrix random_points(const Problem& problem, Precision precision, Index count) {
    Matrix points{count, problem.dimensions, {}};
    for (Index cell = 0; cell < count * problem.dimensions; ++cell) {
        const Index i = cell % problem.dimensions;
        const auto draw = Draw<double>::of(RandomKey{1, 0}.block(Purpose::inspection, cell), 0);
        const double x = between(problem.start_lower[i], problem.start_upper[i], draw);
        const Scale<double> scale = problem.scale(i);
        const double inside = scale.integer ? std::clamp(std::rint(x), scale.lower, scale.upper) : x;
        points.cells.push_back(precision == Precision::single ? static_cast<float>(inside) : inside);
    }
    return points;
}

namespace {

/// Makes each point the given start of an island with one member, so that it is scored just as a run's start
/// is. Returns read(islands).
template <class Make, class Read>
auto with_seeded_points(Matrix points, Problem problem, IslandSetup setup, const Hardware& hardware,
                        Make make, Read read) {
    const Index count = points.rows;
    round_integers(points, problem);
    problem.integers.clear();
    problem.logarithmic.clear();
    problem.feet.clear();
    problem.starts = std::move(points);
    setup.problem = &problem;
    setup.all_islands = count;
    setup.islands = {0, count};
    setup.coordinates = {0, problem.dimensions};
    const std::unique_ptr<Backend> backend = hardware.make_backend();
    const std::unique_ptr<Archipelago> islands = make(*backend, setup);
    backend->commit();
    islands->seed(0, std::vector<Byte>(static_cast<std::size_t>(count), 1));
    return read(*islands);
}

}  // namespace

std::vector<Score<double>> score_points(Matrix points, Problem problem, Precision precision,
                                        const Hardware& hardware) {
    return with_seeded_points(std::move(points), std::move(problem),
                              {.problem = nullptr, .precision = precision}, hardware, make_still_population,
                              [](Archipelago& islands) {
                                  std::vector<Score<double>> scores;
                                  for (const IslandReport& report : islands.status().islands)
                                      scores.push_back(report.best);
                                  return scores;
                              });
}

std::vector<PointValues> values_at(const Matrix& points, const Specification& specification,
                                   const Hardware& hardware) {
    const Problem& problem = specification.problem;
    const Precision precision = specification.compute.precision;
    std::vector<PointValues> found;
    if (!problem.has_front()) {
        for (const Score<double> score : score_points(points, problem, precision, hardware))
            found.push_back({{problem.signed_value(score.value)}, score.violation});
        return found;
    }
    const IslandGroup& group = specification.groups.front();
    const std::vector<double> scores = with_seeded_points(
        points, problem, {nullptr, group.parameters, precision}, hardware, group.algorithm->make,
        [](Archipelago& islands) { return islands.leading_members(1).scores; });
    for (auto number = scores.begin(); number != scores.end();) {
        PointValues& own = found.emplace_back(PointValues{{}, *number++});
        for (const NamedObjective& objective : problem.objectives) {
            own.values.push_back(objective.signed_value(std::isfinite(own.violation) ? *number : HUGE_VAL));
            ++number;
        }
    }
    return found;
}

}  // namespace rookery
