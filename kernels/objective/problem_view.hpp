// What kernels know of the problem: non-owning views, the same on every iteration.
#pragma once

#include "kernels/objective/arguments.hpp"
#include "kernels/objective/slicing.hpp"

namespace rookery {

/// Up to this many parts are summed in order by one thread. More are cut into chunks, and each chunk is
/// summed in strands as fold.hpp describes; then the chunks are added in order.
inline constexpr Index most_serial_parts = 128;
inline constexpr Index parts_in_chunk = 4096;

template <class Real>
struct ProblemView {
    Layout layout;
    Box<Real> bounds;  ///< Of the stored coordinates.
    CoordinateTransform<Real> transform;
    Real sign;  ///< -1 to maximise, else 1.
    const Real* table_cells;
    Index table_rows;
    Index table_columns;
    Index parts;
    Slicing<Real> slicing;

    ROOKERY_FN BasicTable<Real> table(Fault* fault = nullptr) const {
        return {table_cells, table_rows, table_columns, fault};
    }

    /// 0 where the parts are few, or there are none.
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
        // An objective may read a coordinate once for each row of its table, so a short point is worked out
        // once.
        Real transformed[most_copied];
        for (Index i = 0; transform.alters() && i < size; ++i) transformed[i] = transform(row[i], i);
        return use(BasicVector<Real>(transform.alters() ? transformed : row, size));
    }
};

}  // namespace rookery
