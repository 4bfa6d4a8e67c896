#include "src/solver/front_merge.hpp"

#include <cmath>

#include "kernels/pareto/hypervolume.hpp"
#include "kernels/pareto/thinning.hpp"

namespace rookery {
namespace {

/// The host merges them while a GPU waits, so the islands offer only a few times what the front can hold.
Index members_offered(const Specification& specification) {
    constexpr Index by_one_island = 2;
    constexpr Index by_all_islands = 16;
    const Index share = divide_up(by_all_islands * specification.front_size, specification.island_count());
    return std::min({specification.groups.front().population, by_one_island * specification.front_size,
                     greatest<Index>(share, 2 * std::ssize(specification.problem.objectives))});
}

/// Returns a row for each member that any island offers, with its violation and then its values.
Matrix gather_scores(std::vector<double> own, Index on_each, const LoopContext& context) {
    const Index islands = context.specification.island_count();
    const Index columns = 1 + std::ssize(context.specification.problem.objectives);
    const int groups = context.resources.grid().rank_groups;
    if (groups == 1) return {islands * on_each, columns, std::move(own)};
    const auto numbers_of = [&](int rank) {
        return even_share(islands, groups, rank).count * on_each * columns;
    };
    return {islands * on_each, columns, context.ranks.concatenate(std::move(own), numbers_of)};
}

/// Returns a point a little beyond the worst values. Infeasible points may lie very far from the front, so
/// they are left out if many or most are feasible. A few feasible points may span only a part of the front.
Matrix reference_for(const Matrix& scores) {
    constexpr double margin = 0.1;
    constexpr Index many = 20;
    Matrix feasible{0, scores.columns - 1, {}};
    Matrix finite = feasible;
    for (Index row = 0; row < scores.rows; ++row) {
        if (scores(row, 0) == 0) pareto::append(feasible, scores.row(row).subspan(1));
        if (std::isfinite(scores(row, 0))) pareto::append(finite, scores.row(row).subspan(1));
    }
    if (finite.rows == 0) return finite;
    const bool are_enough = feasible.rows >= many || 2 * feasible.rows > finite.rows;
    const auto [low, high] = pareto::Extremes::of(are_enough ? feasible : finite);
    Matrix reference{1, finite.columns, {}};
    for (std::size_t k = 0; k < high.size(); ++k) {
        const double range = high[k] > low[k] ? high[k] - low[k] : greatest(std::abs(high[k]), 1.0);
        reference.cells.push_back(least(high[k] + margin * range, std::numeric_limits<double>::max()));
    }
    return reference;
}

/// A source is one of the offered members, or if it is negative, the earlier point numbered -1 - source.
Matrix positions_of(const std::vector<Index>& sources, const Matrix& earlier, const LeadingMembers& own,
                    Index on_each, const LoopContext& context) {
    const Range held = items_of(context.resources.setup().islands, on_each);
    const Index dimensions = earlier.columns;
    Matrix positions{std::ssize(sources), dimensions,
                     std::vector<double>(sources.size() * static_cast<std::size_t>(dimensions))};
    for (double* out = positions.cells.data(); const Index source : sources) {
        if (held.contains(source)) own.read_position(source - held.first, out);
        if (source < 0 && held.first == 0) std::ranges::copy(earlier.row(-1 - source), out);
        out += dimensions;
    }
    if (context.resources.grid().rank_groups > 1)
        context.ranks.allreduce_bits(positions.cells.data(), positions.cells.size() * sizeof(double));
    return positions;
}

}  // namespace

Score<double> FrontPoints::score(Index front_size) const {
    if (!std::isfinite(violation)) return Score<double>::worst();
    return Score<double>::of(violation,
                             violation > 0 ? 0 : -pareto::hypervolume(values, reference.cells, front_size));
}

FrontPoints merged_with_islands(const FrontPoints& earlier, const LoopContext& context) {
    const Index on_each = members_offered(context.specification);
    const LeadingMembers own = context.resources.islands().leading_members(on_each);
    const Matrix scores = gather_scores(own.scores, on_each, context);
    double violation = earlier.violation;
    for (Index row = 0; row < scores.rows; ++row) violation = least(violation, scores(row, 0));

    // The earlier points come first, and so win ties.
    Matrix values{0, earlier.values.columns, {}};
    std::vector<Index> sources;
    const auto offer = [&](double its_violation, std::span<const double> its_values, Index source) {
        if (its_violation != violation) return;
        pareto::append(values, its_values);
        sources.push_back(source);
    };
    for (Index row = 0; row < earlier.values.rows; ++row)
        offer(earlier.violation, earlier.values.row(row), -1 - row);
    for (Index row = 0; row < scores.rows; ++row) offer(scores(row, 0), scores.row(row).subspan(1), row);

    std::vector<Index> chosen = violation == 0
                                    ? pareto::thinned_front(values, context.specification.front_size)
                                    : std::vector<Index>{0};
    values = pareto::rows_of(values, chosen);
    for (Index& row : chosen) row = sources[static_cast<std::size_t>(row)];
    return {violation, std::move(values), positions_of(chosen, earlier.positions, own, on_each, context),
            earlier.reference.rows > 0 ? earlier.reference : reference_for(scores)};
}

FrontPoints merged_with_saved(const FrontPoints& own, FrontPoints saved, Index front_size) {
    if (own.reference.rows > 0) saved.reference = own.reference;
    if (own.violation > 0 || saved.violation > 0) return saved.violation < own.violation ? saved : own;
    FrontPoints both = saved;
    for (Index row = 0; row < own.values.rows; ++row) {
        pareto::append(both.values, own.values.row(row));
        pareto::append(both.positions, own.positions.row(row));
    }
    const std::vector<Index> chosen = pareto::thinned_front(both.values, front_size);
    both.values = pareto::rows_of(both.values, chosen);
    both.positions = pareto::rows_of(both.positions, chosen);
    // Thinning may lose more than the other points add.
    return better(saved.score(front_size), both.score(front_size)) ? saved : both;
}

}  // namespace rookery
