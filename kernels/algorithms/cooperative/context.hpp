// A cell's *context* is the fold of all the terms outside it. It is assembled from a tree of the cells'
// folds. Taking the cell's own fold away from the total would not work, because a maximum cannot be undone
// and a product may have underflowed.
#pragma once

#include "kernels/algorithms/cooperative/cells.hpp"

namespace rookery::cooperative {

/// One level of the tree. The lowest level holds the cells, and the next ones join them up to whole tiles.
/// Then comes a level with the tiles of all slices, and the levels that join those. A level is cut into runs
/// of `run` nodes, and a parent has up to `fan_in` children from a single run.
template <class Real>
struct TreeLevel {
    static constexpr Index fan_in = 32;

    Partial<Real>* nodes;
    Index count;  ///< The number of nodes for each island.
    Index run;
    Index first_parent;  ///< The index of this level's first parent in the level above.

    constexpr Index parents_in_run() const { return divide_up(run, fan_in); }
    constexpr Index parents() const { return count / run * parents_in_run(); }
    constexpr Index parent_of(Index node) const {
        return node / run * parents_in_run() + node % run / fan_in;
    }

    /// Returns the fold of a parent's children, leaving out the node `except`.
    template <class ObjectiveRef>
    ROOKERY_FN Partial<Real> children(const ObjectiveRef& objective, Index island, Index parent,
                                      Index except) const {
        const Index into_run = parent % parents_in_run() * fan_in;
        const Index first = parent / parents_in_run() * run + into_run;
        Partial<Real> total = objective.identity();
        for (Index node = first; node < first + least(fan_in, run - into_run); ++node) {
            if (node != except) total = objective.joined(total, nodes[island * count + node]);
        }
        return total;
    }
};

template <class Real>
struct ContextTree {
    static constexpr int most_levels = 12;

    TreeLevel<Real> levels[most_levels];
    int depth;  ///< It is 0 if the objective needs no context.

    template <class ObjectiveRef>
    ROOKERY_FN Partial<Real> outside(const ObjectiveRef& objective, const Cell& cell) const {
        Partial<Real> total = objective.identity();
        Index node = cell.number;
        ROOKERY_UNROLL_ON_GPU
        for (int level = 0; level < most_levels; ++level) {
            if (level >= depth) break;
            const Index parent = levels[level].parent_of(node);
            total = objective.joined(total, levels[level].children(objective, cell.island, parent, node));
            node = levels[level].first_parent + parent;
        }
        return total;
    }
};

/// Fills the lowest level of the tree. An item is one place on one island.
template <class R>
struct FoldCells {
    using Real = R;
    static constexpr const char* header = __FILE__;

    CellGrid<Real> cells;
    Partial<Real>* nodes;

    template <class ObjectiveRef>
    ROOKERY_FN void operator()(const ObjectiveRef& objective, Index item) const {
        const Cell cell = cells[item];
        Real values[most_values];
        if (cell.moving.count > 0) cells.read_coordinates(cell, values, cells.period() + cells.reach);
        nodes[item] = cell.moving.count > 0
                          ? objective.fold_terms(cells.problem, values, cells.terms_of(cell))
                          : objective.identity();
    }
};

/// Fills a level from the one below it. An item is one parent on one island.
template <class R>
struct FoldLevel {
    using Real = R;
    static constexpr const char* header = __FILE__;

    TreeLevel<Real> from;
    TreeLevel<Real> to;

    template <class ObjectiveRef>
    ROOKERY_FN void operator()(const ObjectiveRef& objective, Index item) const {
        const Index island = item / from.parents();
        const Index parent = item % from.parents();
        to.nodes[island * to.count + from.first_parent + parent] =
            from.children(objective, island, parent, -1);
    }
};

}  // namespace rookery::cooperative
