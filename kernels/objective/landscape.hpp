// What kernels know of the problem: non-owning views, the same on every iteration.
#pragma once

#include "kernels/core/layout.hpp"
#include "kernels/core/real.hpp"

namespace rookery {

/// A number for each column. Where all are equal none is stored, which saves memory and its traffic.
template <class Real>
struct ByColumn {
    const Real* values;
    Real uniform;
    bool varies;

    ROOKERY_FN Real operator[](Index column) const { return varies ? values[column] : uniform; }

    ROOKERY_FN Pack<Real> pack(Index index) const {
        if (varies) return load_pack(values, index);
        Pack<Real> same;
        for (Real& value : same.at) value = uniform;
        return same;
    }
};

template <class Real>
struct Box {
    ByColumn<Real> lower;
    ByColumn<Real> upper;
};

/// The user's table of data, row after row.
template <class Real>
struct BasicTable {
    const Real* cells;
    Index row_count;
    Index column_count;

    ROOKERY_FN Index rows() const { return row_count; }
    ROOKERY_FN Index columns() const { return column_count; }
    ROOKERY_FN Real operator()(Index row, Index column) const { return cells[row * column_count + column]; }
};

template <class Real>
struct Landscape {
    Layout layout;
    Box<Real> bounds;
    ByColumn<Real> shift;  ///< Where the optimum has been moved to, if it varies.
    Real optimum_at;       ///< Where the optimum is without a shift.
    Real sign;             ///< -1 to maximise, else 1.
    BasicTable<Real> table;

    /// What the objective sees of a coordinate whose optimum has been moved to `moved_to`.
    ROOKERY_FN Real unshifted(Real x, Real moved_to) const {
        if (!shift.varies) return x;
        return optimum_at == 0 ? x - moved_to : (x - moved_to) + optimum_at;
    }

    /// What the objective sees of the value x in a column.
    ROOKERY_FN Real argument(Real x, Index column) const { return unshifted(x, shift[column]); }
};

}  // namespace rookery
