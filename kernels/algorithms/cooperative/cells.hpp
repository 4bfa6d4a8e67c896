// Each iteration cuts the vector into cells.
//
// A cell is a gap of `reach` coordinates that stay fixed, followed by a group of coordinates that move. So no
// term reads two groups, and every term belongs to one cell. The cut shifts on each iteration, so that every
// coordinate gets to move and coupled neighbours sometimes share a group. A cell belongs to the tile in which
// its group starts, and moves no coordinate of the next tile. Every tile has the same number of *places* for
// cells, some of which may be unused.
#pragma once

#include "kernels/core/random.hpp"
#include "kernels/islands/population_view.hpp"
#include "kernels/objective/row_score.hpp"

namespace rookery::cooperative {

inline constexpr int most_in_group = 8;
inline constexpr int most_values = most_in_group + 2 * max_reach;

struct Cell {
    Index island;
    Index number;  ///< The cell's place among the island's cells on this rank.
    Index first;   ///< The group's first coordinate. The very first group may start before 0.
    Range moving;  ///< The coordinates that move. An unused place has none.
};

template <class Real>
struct CellGrid {
    ProblemView<Real> problem;
    RandomKey random_key;
    PopulationView<Real> population_view;
    int group;
    int reach;
    /// For each island, the last halo() transformed coordinates of the previous slice.
    const Real* halo_before;
    const Real* halo_after;  ///< For each island, the first halo() transformed coordinates of the next slice.

    constexpr int period() const { return group + reach; }
    constexpr int halo() const { return period(); }
    constexpr Index places_in_tile() const {
        return divide_up(least(tile_size, problem.layout.dimensions), period()) + 1;
    }
    constexpr Index places() const { return problem.layout.tiles() * places_in_tile(); }

    /// Returns the cell for an item, which is one place on one island.
    ROOKERY_FN Cell operator[](Index item) const {
        const Layout& layout = problem.layout;
        const Index island = item / places();
        const Index number = item % places();
        const Range columns = layout.columns_of(number / places_in_tile());
        const Index tile_first = layout.first + columns.first;
        const Index shift =
            period() == 1
                ? 0
                : below(random_key.block(Purpose::cooperative_cut, layout.first_island + island).word[0],
                        period());
        const Index earliest = tile_first == 0 ? 1 - group : tile_first;
        const Index first = round_up(earliest + period() + shift, period()) - period() - shift +
                            number % places_in_tile() * period();
        const Index from = greatest<Index>(first, 0);
        return {island,
                number,
                first,
                {from, greatest<Index>(least(first + group, tile_first + columns.count) - from, 0)}};
    }

    ROOKERY_FN Range terms_of(const Cell& cell) const { return {cell.first - reach, period()}; }

    /// Returns how many of the cell's terms lie inside the problem.
    ROOKERY_FN Index count_terms(const Cell& cell) const {
        const Range terms = terms_of(cell);
        return greatest<Index>(
            least(terms.end(), problem.layout.dimensions - reach) - greatest<Index>(terms.first, 0), 0);
    }

    /// Writes `count` transformed coordinates of the island's best vector, starting at the cell's first term.
    ROOKERY_FN void read_coordinates(const Cell& cell, Real* values, int count) const {
        const Layout& layout = problem.layout;
        const Real* best = population_view.best(cell.island);
        ROOKERY_UNROLL_ON_GPU
        for (int k = 0; k < count; ++k) {
            const Index i = cell.first - reach + k;
            const Index column = i - layout.first;
            values[k] = i < 0 || i >= layout.dimensions ? Real(0)
                        : column < 0                    ? halo_before[(cell.island + 1) * halo() + column]
                        : column >= layout.width ? halo_after[cell.island * halo() + column - layout.width]
                                                 : problem.transform(best[column], column);
        }
    }
};

/// Copies each island's first and last coordinates, to be sent to the neighbouring slices. An item copies one
/// coordinate from each end.
template <class Real>
struct PackHalos {
    static constexpr const char* header = __FILE__;

    CellGrid<Real> cells;
    Real* firsts;
    Real* lasts;

    ROOKERY_FN void operator()(Index item) const {
        const Index width = cells.problem.layout.width;
        const auto values = [&](Index column) {
            return column < 0 || column >= width
                       ? Real(0)
                       : cells.problem.transform(cells.population_view.best(item / cells.halo())[column],
                                                 column);
        };
        firsts[item] = values(item % cells.halo());
        lasts[item] = values(width - cells.halo() + item % cells.halo());
    }
};

}  // namespace rookery::cooperative
