#include "src/solver/front_incumbent.hpp"

#include <fmt/format.h>

#include "kernels/cpu/processor.hpp"
#include "kernels/system/wording.hpp"

namespace rookery {
namespace {

Index checked_front_size(const Specification& specification) {
    constexpr Index copies = 5;  // A merge and a result each need some beside the saved one.
    const Problem& problem = specification.problem;
    const Index bytes = copies * specification.front_size *
                        (problem.dimensions + std::ssize(problem.objectives)) * Index{sizeof(double)};
    if (bytes <= cpu::available_memory()) return specification.front_size;
    throw KeyError("output.front",
                   fmt::format("output.front = {} needs {} bytes ({}) of host memory on each rank, "
                               "which is more than is free; lower it, or problem.dimensions",
                               specification.front_size, bytes, readable_bytes(bytes)));
}

std::vector<double> with_signs(std::span<const double> values, const Problem& problem) {
    std::vector<double> turned;
    for (std::size_t k = 0; k < values.size(); ++k)
        turned.push_back(problem.objectives[k].signed_value(values[k]));
    return turned;
}

Front front_for_the_user(const FrontPoints& points, const Problem& problem) {
    Front front;
    for (const NamedObjective& objective : problem.objectives) {
        front.objectives.push_back(objective.name);
        front.goals.emplace_back(objective.maximize ? "maximize" : "minimize");
    }
    front.reference = with_signs(points.reference.cells, problem);
    for (Index row = 0; points.violation == 0 && row < points.values.rows; ++row) {
        front.positions.emplace_back(points.positions.row(row).begin(), points.positions.row(row).end());
        front.values.push_back(with_signs(points.values.row(row), problem));
    }
    return front;
}

FrontPoints points_of(const BestPoint& saved, const Problem& problem) {
    const Front& front = *saved.front;
    const Index objectives = std::ssize(problem.objectives);
    FrontPoints points{
        saved.score.violation, {0, objectives, {}}, {0, problem.dimensions, {}}, {0, objectives, {}}};
    if (!front.reference.empty()) pareto::append(points.reference, with_signs(front.reference, problem));
    for (const auto& values : front.values) pareto::append(points.values, with_signs(values, problem));
    for (const auto& position : front.positions) pareto::append(points.positions, position);
    if (front.values.empty()) {
        // The values of an infeasible point are neither saved nor reported.
        pareto::append(points.values, std::vector<double>(problem.objectives.size()));
        pareto::append(points.positions, saved.position);
    }
    return points;
}

}  // namespace

FrontIncumbent::FrontIncumbent(const LoopContext& context, const Progress& progress)
    : Incumbent(context.resources),
      context_(context),
      progress_(progress),
      size_(checked_front_size(context.specification)),
      values_(size_, std::ssize(context.specification.problem.objectives)),
      positions_(size_, context.specification.problem.dimensions),
      reference_(1, std::ssize(context.specification.problem.objectives)),
      settling_(size_, std::ssize(context.specification.problem.objectives)) {
    const Problem& problem = context.specification.problem;
    if (!problem.reference.empty())
        reference_.set({1, std::ssize(problem.reference), with_signs(problem.reference, problem)});
}

bool FrontIncumbent::takes(Score<double> /*leader*/, Index iteration) {
    const FrontPoints front = merged_with_islands(kept(), context_);
    score_ = front.score(size_);
    values_.set(front.values);
    positions_.set(front.positions);
    reference_.set(front.reference);
    record.offer(score_, iteration);
    if (iteration % round_up(FrontSettling::least_spacing, context_.specification.islands.interval) == 0)
        settling_.observe(front, iteration);
    return false;
}

void FrontIncumbent::offer_unfinished(BestPoint saved) {
    if (!saved.front) return;
    saved_ = points_of(saved, context_.specification.problem);
    saved_iteration_ = progress_.iteration;
}

void FrontIncumbent::keep_unfinished(const Ranked<double>& /*leader*/) {
    cut_short_ = merged_with_islands(kept(), context_);
}

BestPoint FrontIncumbent::best(const Ranked<double>& /*leader*/) const {
    const bool is_up_to_date = context_.specification.islands.ends_epoch(progress_.iteration);
    FrontPoints points = cut_short_      ? *cut_short_
                         : is_up_to_date ? kept()
                                         : merged_with_islands(kept(), context_);
    if (saved_ && progress_.iteration == saved_iteration_) points = merged_with_saved(points, *saved_, size_);
    const std::span<const double> first = points.positions.row(0);
    return {points.score(size_),
            0,
            {first.begin(), first.end()},
            front_for_the_user(points, context_.specification.problem)};
}

std::vector<StateArray> FrontIncumbent::state() {
    std::vector arrays{values_.array("front/value"), positions_.array("front/position"),
                       reference_.array("front/reference"),
                       StateArray::numbers("front/violation", &score_.violation, 1),
                       StateArray::numbers("front/hypervolume", &score_.value, 1)};
    arrays.back().holds = StateArray::Holds::value;
    std::ranges::move(settling_.state(), std::back_inserter(arrays));
    return arrays;
}

}  // namespace rookery
