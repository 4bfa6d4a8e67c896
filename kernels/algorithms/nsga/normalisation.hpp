// NSGA-III's normalisation, with the safeguards of Blank, Deb and Roy (2019). Values are measured from the
// least of each objective, and in units that put the plane through the extreme points at 1 on every axis.
#pragma once

#include "kernels/algorithms/nsga/pool.hpp"

namespace rookery::nsga {

/// The values that one objective takes at an island's feasible points.
struct Extent {
    double low;
    double high_in_front;  ///< The greatest in front 0.
    double high;

    /// Returns a positive length, which is the range of front 0 wherever that has one.
    ROOKERY_FN double range() const {
        const double found = high_in_front > low ? high_in_front - low : high - low;
        return found > 0 && math::is_finite(found) ? found : 1;
    }
};

/// It searches each segment, and joins its candidates instead of choosing one.
struct FindExtent {
    static constexpr const char* header = __FILE__;

    Pool pool;
    Extent* extents;

    static ROOKERY_FN Extent sentinel() {
        return {math::infinity<double>(), -math::infinity<double>(), -math::infinity<double>()};
    }

    static ROOKERY_FN Extent first_of(const Extent& a, const Extent& b) {
        return {least(a.low, b.low), greatest(a.high_in_front, b.high_in_front), greatest(a.high, b.high)};
    }

    ROOKERY_FN Extent candidate(Index segment, Index place) const {
        const int front = pool.front(segment / pool.objectives, place);
        const double value = pool.values[segment * pool.length + place];
        if (front == pool.infeasible()) return sentinel();
        return {value, front == 0 ? value : sentinel().high_in_front, value};
    }

    ROOKERY_FN void found(Index segment, const Extent& extent) const { extents[segment] = extent; }
};

/// A place or a direction, with a number that is to be least.
struct Nearest {
    double distance;
    Index index;

    static ROOKERY_FN Nearest none() { return {math::infinity<double>(), 0}; }

    static ROOKERY_FN Nearest of(const Nearest& a, const Nearest& b) {
        return a.distance < b.distance || (a.distance == b.distance && a.index < b.index) ? a : b;
    }
};

/// Searches each segment for the point of front 0 that lies nearest to that objective's axis.
struct FindExtreme {
    static constexpr const char* header = __FILE__;
    /// Without this margin, a point on the axis would win however far it lay behind the front.
    static constexpr double on_the_axis = 1e-3;
    static constexpr double weight_off_the_axis = 1e6;

    Pool pool;
    const Extent* extents;
    Index* extremes;

    static ROOKERY_FN Nearest sentinel() { return Nearest::none(); }
    static ROOKERY_FN Nearest first_of(const Nearest& a, const Nearest& b) { return Nearest::of(a, b); }

    ROOKERY_FN Nearest candidate(Index segment, Index place) const {
        const Index island = segment / pool.objectives;
        if (pool.front(island, place) != 0) return sentinel();
        double distance = 0;
        for (Index k = 0; k < pool.objectives; ++k) {
            const Extent extent = extents[island * pool.objectives + k];
            const double part = (pool.value(island, k, place) - extent.low) / extent.range();
            const double weight = k == segment % pool.objectives ? 1
                                  : part < on_the_axis           ? 0
                                                                 : weight_off_the_axis;
            distance = greatest(distance, weight * part);
        }
        return {distance, place};
    }

    ROOKERY_FN void found(Index segment, const Nearest& nearest) const { extremes[segment] = nearest.index; }
};

/// Finds the plane through the extreme points. Where there is none, or it meets an axis far from the front,
/// the units are the front's ranges. An item is an island.
struct FindUnits {
    static constexpr const char* header = __FILE__;
    static constexpr double least_intercept = 1e-6;  // These two are in units of the front's range.
    static constexpr double greatest_intercept = 4;

    Pool pool;
    const Extent* extents;
    const Index* extremes;
    double* systems;  ///< Each island has room for an equation for each objective.
    double* units;

    ROOKERY_FN void operator()(Index island) const {
        const Index size = pool.objectives;
        const Extent* own = extents + island * size;
        double* system = systems + island * size * (size + 1);
        for (Index row = 0; row < size; ++row) {
            for (Index k = 0; k < size; ++k) {
                system[row * (size + 1) + k] =
                    (pool.value(island, k, extremes[island * size + row]) - own[k].low) / own[k].range();
            }
            system[row * (size + 1) + size] = 1;
        }
        make_diagonal(system, size);
        const auto intercept = [&](Index k) {
            return system[k * (size + 1) + k] / system[k * (size + 1) + size];
        };
        bool is_sound = true;
        for (Index k = 0; k < size; ++k)
            is_sound &= intercept(k) > least_intercept && intercept(k) < greatest_intercept;
        for (Index k = 0; k < size; ++k)
            units[island * size + k] = own[k].range() * (is_sound ? intercept(k) : 1);
    }

    /// Gauss-Jordan elimination with partial pivoting. A singular system leaves a 0 or a NaN on the diagonal.
    static ROOKERY_FN void make_diagonal(double* system, Index size) {
        const auto cell = [&](Index row, Index column) -> double& {
            return system[row * (size + 1) + column];
        };
        for (Index k = 0; k < size; ++k) {
            Index pivot = k;
            for (Index row = k + 1; row < size; ++row) {
                if (math::fabs(cell(row, k)) > math::fabs(cell(pivot, k))) pivot = row;
            }
            for (Index column = k; pivot != k && column <= size; ++column) {
                const double held = cell(k, column);
                cell(k, column) = cell(pivot, column);
                cell(pivot, column) = held;
            }
            for (Index row = 0; row < size; ++row) {
                const double factor = cell(row, k) / cell(k, k);
                for (Index column = k; row != k && column <= size; ++column)
                    cell(row, column) -= factor * cell(k, column);
            }
        }
    }
};

}  // namespace rookery::nsga
