// The problem as kernels see it. The view owns no memory, and is the same on every iteration.
#pragma once

#include "kernels/objective/arguments.hpp"
#include "kernels/objective/slicing.hpp"

namespace rookery {

/// One thread sums up to this many parts in order. More parts are cut into chunks. Each chunk is summed with
/// 32 accumulators, as fold.hpp describes, and the chunks are then added in order.
inline constexpr Index most_serial_parts = 128;
inline constexpr Index parts_in_chunk = 4096;

template <class Real>
struct ProblemView {
    Layout layout;
    Box<Real> bounds;  ///< The bounds in stored units.
    CoordinateTransform<Real> transform;
    Real sign;  ///< It is -1 to maximise, and 1 to minimise.
    const Real* table_cells;
    Index table_rows;
    Index table_columns;
    Index parts;
    Slicing<Real> slicing;

    ROOKERY_FN BasicTable<Real> table(Fault* fault = nullptr) const {
        return {table_cells, table_rows, table_columns, fault};
    }

    /// Returns the number of chunks, which is 0 if there are few parts or none.
    constexpr Index chunks() const {
        return parts > most_serial_parts ? divide_up(parts, parts_in_chunk) : 0;
    }

    constexpr Range parts_of(Index chunk) const {
        return {chunk * parts_in_chunk, least(parts_in_chunk, parts - chunk * parts_in_chunk)};
    }

    /// Returns use(x), where x is the row as the objective sees it.
    template <class Use>
    ROOKERY_FN auto with_vector(const Real* row, Use use) const {
        constexpr Index most_copied = 128;
        const Index size = layout.dimensions;
        if (transform.alters() && size > most_copied) return use(BasicVector<Real>(row, size, &transform));
        // An objective may read a coordinate once for each row of its table, so a short point is transformed
        // only once, in advance.
        Real transformed[most_copied];
        for (Index i = 0; transform.alters() && i < size; ++i) transformed[i] = transform(row[i], i);
        return use(BasicVector<Real>(transform.alters() ? transformed : row, size));
    }
};

}  // namespace rookery
