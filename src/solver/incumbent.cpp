#include "src/solver/incumbent.hpp"

#include "src/solver/front_incumbent.hpp"

namespace rookery {

void Incumbent::offer_unfinished(BestPoint point) {
    if (better(point.score, unfinished_.score)) unfinished_ = std::move(point);
}

void Incumbent::keep_unfinished(const Ranked<double>& leader) {
    exchange_.publish(leader.index, 1);
    const Index width = resources_.setup().coordinates.count;
    BestPoint point{leader.score, 0, std::vector<double>(static_cast<std::size_t>(width))};
    read_position({leader.score, Archipelago::first_migrant_row}, {0, width}, point.position.data());
    offer_unfinished(std::move(point));
}

Score<double> Incumbent::best_score(const Ranked<double>& leader) const {
    return std::min({record.best, leader.score, unfinished_.score},
                    [](Score<double> a, Score<double> b) { return better(a, b); });
}

BestPoint Incumbent::best(const Ranked<double>& leader) const {
    const Score<double> score = best_score(leader);
    if (!better(score, record.best)) return {record.best, Archipelago::incumbent_row};
    if (better(score, leader.score)) return unfinished_;
    exchange_.publish(leader.index, 1);
    return {leader.score, Archipelago::first_migrant_row};
}

void Incumbent::read_position(const BestPoint& point, Range columns, double* out) const {
    if (point.position.empty()) return resources_.islands().read_positions({point.row, 1}, columns, out);
    std::copy_n(point.position.begin() + columns.first, columns.count, out);
}

std::vector<double> Incumbent::gather_position(const BestPoint& point) const {
    const IslandSetup& setup = resources_.setup();
    const auto width_of = [&](int slice) {
        return coordinates_of_slice(setup.problem->dimensions, resources_.grid().slices, slice).count;
    };
    std::vector<double> own(static_cast<std::size_t>(setup.coordinates.count));
    read_position(point, {0, setup.coordinates.count}, own.data());
    return resources_.slices().concatenate(std::move(own), width_of);
}

std::unique_ptr<Incumbent> make_incumbent(const LoopContext& context, const Progress& progress) {
    if (context.specification.problem.has_front()) return std::make_unique<FrontIncumbent>(context, progress);
    return std::make_unique<Incumbent>(context.resources);
}

}  // namespace rookery
