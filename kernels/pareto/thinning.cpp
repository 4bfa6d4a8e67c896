#include "kernels/pareto/thinning.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>
#include <queue>

namespace rookery::pareto {
namespace {

struct Neighbour {
    double squared_distance;
    Index row;
};

/// Points in the order of their first values, from which any may be removed.
///
/// With more than three objectives, a point may lie well behind the front and still not be dominated. So
/// there the distance from a point to another counts less in the objectives where the other is better, which
/// puts the points that lag in a crowd (after Li, Yang and Liu 2014).
class Neighbourhoods {
  public:
    explicit Neighbourhoods(const Matrix& points)
        : points_(points), weight_where_better_(points.columns > 3 ? 0.25 : 1) {
        for (Index row = 0; row < points.rows; ++row)
            links_.push_back({row - 1, row + 1 < points.rows ? row + 1 : none, true});
    }

    bool holds(Index row) const { return link(row).is_held; }

    void remove(Index row) {
        Link& own = links_[static_cast<std::size_t>(row)];
        own.is_held = false;
        if (own.before != none) links_[static_cast<std::size_t>(own.before)].after = own.after;
        if (own.after != none) links_[static_cast<std::size_t>(own.after)].before = own.before;
    }

    /// It looks outward until the first values alone are too far apart.
    Neighbour nearest(Index row, Index ignored = none) const {
        Neighbour found{HUGE_VAL, none};
        const auto visit = [&](Index other, Index Link::*onward) {
            if (other == none || squared_gap(row, other, 0) >= found.squared_distance) return none;
            const double squares = squared_distance(row, other);
            if (other != ignored && squares < found.squared_distance) found = {squares, other};
            return link(other).*onward;
        };
        for (Index left = link(row).before, right = link(row).after; left != none || right != none;) {
            left = visit(left, &Link::before);
            right = visit(right, &Link::after);
        }
        return found;
    }

    /// Returns which of two close points should go. It is the first if that clearly lags, and otherwise the
    /// one whose next neighbour is nearer.
    Index more_crowded(Index row, Index other) const {
        constexpr double clear_lag = 0.7;
        if (squared_distance(row, other) < clear_lag * squared_distance(other, row)) return row;
        return nearest(other, row).squared_distance < nearest(row, other).squared_distance ? other : row;
    }

  private:
    static constexpr Index none = -1;

    struct Link {
        Index before;
        Index after;
        bool is_held;
    };

    const Link& link(Index row) const { return links_[static_cast<std::size_t>(row)]; }

    double squared_gap(Index from, Index to, Index objective) const {
        const double gap = points_(to, objective) - points_(from, objective);
        return gap * gap * (gap < 0 ? weight_where_better_ : 1);
    }

    double squared_distance(Index from, Index to) const {
        double squares = 0;
        for (Index k = 0; k < points_.columns; ++k) squares += squared_gap(from, to, k);
        return squares;
    }

    const Matrix& points_;
    double weight_where_better_;
    std::vector<Link> links_;
};

double sum_of(std::span<const double> point) { return std::accumulate(point.begin(), point.end(), 0.0); }

/// Returns the rows that hold the least value of some objective, in rising order.
std::vector<Index> best_in_each_objective(const Matrix& points, const Matrix& scaled) {
    std::vector<Index> bests;
    for (Index k = 0; k < points.columns; ++k) {
        Index best = 0;
        for (Index row = 1; row < points.rows; ++row) {
            if (points(row, k) < points(best, k) ||
                (points(row, k) == points(best, k) && sum_of(scaled.row(row)) < sum_of(scaled.row(best))))
                best = row;
        }
        bests.push_back(best);
    }
    std::ranges::sort(bests);
    bests.erase(std::unique(bests.begin(), bests.end()), bests.end());
    return bests;
}

/// A point that is very slightly better in one objective may be far worse in the others, and still not be
/// dominated. It lies far from all others, and so would never be thinned out (Ikeda, Kita and Kobayashi
/// 2001).
std::vector<Index> with_fair_trade_offs(Matrix scaled) {
    constexpr double least_trade_off = 1e-3;
    for (auto row = scaled.cells.begin(); row != scaled.cells.end(); row += scaled.columns) {
        const std::span point(row, row + scaled.columns);
        const double share = least_trade_off * sum_of(point);
        for (double& value : point) value += share;
    }
    std::vector<Index> rows = non_dominated(scaled);
    std::ranges::sort(rows);
    return rows;
}

/// Removes one of the two closest points again and again, as SPEA2 does.
std::vector<Index> spread_out(const Matrix& points, const std::vector<bool>& must_stay, Index most) {
    Neighbourhoods held(points);
    using Pair = std::tuple<double, Index, Index>;
    std::priority_queue<Pair, std::vector<Pair>, std::greater<>> pairs;
    const auto add_pair = [&](Index row) {
        const Neighbour nearest = held.nearest(row);
        pairs.emplace(nearest.squared_distance, row, nearest.row);
    };
    const auto may_go = [&](Index row) { return !must_stay[static_cast<std::size_t>(row)]; };
    for (Index row = 0; row < points.rows; ++row) {
        if (may_go(row)) add_pair(row);
    }
    for (Index count = points.rows; count > most;) {
        const auto [distance, row, other] = pairs.top();
        pairs.pop();
        if (held.holds(row) && held.holds(other)) {
            held.remove(may_go(other) ? held.more_crowded(row, other) : row);
            --count;
        }
        if (held.holds(row)) add_pair(row);
    }
    std::vector<Index> rows;
    for (Index row = 0; row < points.rows; ++row) {
        if (held.holds(row)) rows.push_back(row);
    }
    return rows;
}

std::vector<Index> picked(const std::vector<Index>& rows, std::vector<Index> places) {
    for (Index& place : places) place = rows[static_cast<std::size_t>(place)];
    return places;
}

}  // namespace

std::vector<Index> thinned_front(const Matrix& points, Index most) {
    std::vector<Index> rows = non_dominated(points);
    if (std::ssize(rows) <= most) return rows;
    const Matrix front = rows_of(points, rows);
    const Matrix scaled = normalised(front, Extremes::of(front));
    const std::vector<Index> bests = best_in_each_objective(front, scaled);
    std::vector<Index> fair = with_fair_trade_offs(scaled);
    if (std::ssize(fair) < most) {
        fair.resize(rows.size());
        std::iota(fair.begin(), fair.end(), 0);
    }
    std::vector<Index> candidates;
    std::ranges::set_union(fair, bests, std::back_inserter(candidates));
    std::vector<bool> must_stay;
    must_stay.reserve(candidates.size());
    for (const Index row : candidates) must_stay.push_back(std::ranges::binary_search(bests, row));
    const Matrix spaced = normalised(rows_of(front, candidates), Extremes::of(rows_of(front, fair)));
    return picked(rows, picked(candidates, spread_out(spaced, must_stay, most)));
}

}  // namespace rookery::pareto
