// The problem as kernels see it. The view owns no memory, and is the same on every iteration.
#pragma once

#include "kernels/objective/arguments.hpp"
#include "kernels/objective/slicing.hpp"

namespace rookery {

/// One thread sums up to this many parts in order. More parts are cut into chunks. Each chunk is summed with
/// 32 accumulators, as fold.hpp describes, and the chunks are then added in order.
inline constexpr Index most_serial_parts = 128;
inline constexpr Index parts_in_chunk = 4096;

/// An objective may read a coordinate once for each row of its table. So a point of up to so many coordinates
/// is transformed once, in advance, and only a longer one at each reading.
inline constexpr Index few_dimensions = 128;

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
};

/// Returns use(x), where x is the row as the objective sees it.
template <class Objective, class Real, class Use>
ROOKERY_FN auto with_vector(const ProblemView<Real>& problem, const Real* row, Use use) {
    const CoordinateTransform<Real>& transform = problem.transform;
    const Index size = problem.layout.dimensions;
    // This branch holds a second and much larger copy of the objective, which is slow to compile.
    if constexpr (!Objective::has_few_dimensions) {
        if (transform.alters() && size > few_dimensions) return use(BasicVector<Real>(row, size, &transform));
    }
    Real transformed[few_dimensions];
    for (Index i = 0; transform.alters() && i < size; ++i) transformed[i] = transform(row[i], i);
    return use(BasicVector<Real>(transform.alters() ? transformed : row, size));
}

}  // namespace rookery
