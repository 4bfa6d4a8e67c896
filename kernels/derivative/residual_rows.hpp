// Writes out a fit's residuals at one point, with their derivatives if the objective has been compiled with
// dual numbers. Every back end uses this code.
#pragma once

#include "kernels/derivative/dual_vector.hpp"
#include "kernels/objective/residuals.hpp"

namespace rookery::derivative {

/// What is known of one residual. See FitResidual.
template <class Real>
struct ResidualRecord {
    Real weighted;
    Real difference;  ///< It is NaN if the measurement is missing.
    Real modelled;
    Real sigma;
};

template <class Real>
struct ResidualRequest {
    static constexpr const char* header = __FILE__;

    const Real* point;  ///< It is in natural units.
    Index dimensions;
    const Real* table_cells;
    Index table_rows;
    Index table_columns;
    Range wanted;  ///< The residuals to write. The first of them goes to the start of each array.
    ResidualRecord<Real>* records;
    Real* jacobian;  ///< It has a row for each weighted residual.
    Index* count;    ///< The `residuals` form writes here how many it gives in all.
};

/// An item is one of the wanted rows of the `residual` form, or a coordinate of the `residuals` form, whose
/// passes can then run side by side.
template <class Objective, class Real>
ROOKERY_FN void write_residuals(const ResidualRequest<Real>& request, Index item) {
    using Number = typename Objective::Real;
    const BasicTable<Real> table(request.table_cells, request.table_rows, request.table_columns, nullptr);
    const BasicVector<Real> x(request.point, request.dimensions);
    const auto pass = [&](BasicVector<Number> at, Index first_coordinate) {
        Index next = Objective::has_parts ? request.wanted.first + item : 0;
        Objective::visit_residuals(at, next, table, [&](const FitResidual<Number>& residual) {
            if (!request.wanted.contains(next++)) return;
            const Index place = next - 1 - request.wanted.first;
            if (first_coordinate == 0) {
                request.records[place] = {residual.plain(residual.weighted),
                                          residual.is_missing ? residual.unknown() : residual.difference,
                                          residual.modelled, residual.sigma};
            }
            if constexpr (is_dual<Number>) {
                for (int s = 0; s < Number::width && first_coordinate + s < x.size(); ++s)
                    request.jacobian[place * x.size() + first_coordinate + s] = residual.weighted.slope[s];
            }
        });
        if (!Objective::has_parts && first_coordinate == 0) *request.count = next;
    };
    if constexpr (is_dual<Number>) {
        const Range coordinates = Objective::has_parts ? Range{0, x.size()} : Range{item, 1};
        for (Index first = round_up(coordinates.first, Number::width); first < coordinates.end();
             first += Number::width) {
            auto directions = Directions<Number::width>::from(int(first));
            pass(BasicVector<Number>(x, directions), first);
        }
    } else if (Objective::has_parts || item == 0) {
        pass(x, 0);
    }
}

#ifdef __CUDACC_RTC__
template <class Objective, class Real>
ROOKERY_FN void write_residuals_in_grid(const ResidualRequest<Real>& request, Range items) {
    const Index item = Index{blockIdx.x} * blockDim.x + threadIdx.x;
    if (item < items.count) write_residuals<Objective>(request, item);
}
#endif

}  // namespace rookery::derivative
