// Runs an objective with its indices checked, and finds its traits. Every back end uses this code.
#pragma once

#include "kernels/objective/scope.hpp"

namespace rookery {

struct InspectionResult {
    ObjectiveTraits traits;
    Index parts;
    Fault fault;
    Index constraints;   ///< The objective has listed so many.
    Index measurements;  ///< The `residuals` form gave so many that are not missing.
    Index objectives;    ///< The `objectives` form used so many.
};

/// The terms or parts of one point are divided among many inspectors.
template <class Real>
struct Inspection {
    static constexpr const char* header = __FILE__;
    static constexpr Index inspectors = 4096;

    ProblemView<Real> problem;  ///< Only its table and its dimensions are used.
    const Real* point;          ///< The point as the objective sees it.
    /// The coordinates that `point` holds. The range is empty if only the traits are wanted. Otherwise it
    /// covers every coordinate, except that a term objective may be given only some.
    Range coordinates;
    InspectionResult* results;  ///< Each inspector writes one.
    ConstraintOutput<Real> constraints = {};
};

template <class Objective, class Real>
ROOKERY_FN void inspect(const Inspection<Real>& inspection, Index inspector) {
    constexpr ObjectiveTraits traits = Objective::traits;
    const Index dimensions = inspection.problem.layout.dimensions;
    const Range held = inspection.coordinates;
    Fault fault{};
    const BasicTable<Real> table = inspection.problem.table(&fault);
    const BasicVector<Real> x(inspection.point, dimensions, nullptr, &fault);
    const Index parts = Objective::part_count(dimensions, table);

    if constexpr (traits.form == Form::term) {
        for (Index i = inspector; i < held.count - traits.reach; i += inspection.inspectors) {
            Objective::term_at({inspection.point + i, dimensions, traits.reach, &fault}, held.first + i,
                               table);
        }
    } else if constexpr (traits.form == Form::parts) {
        for (Index k = inspector; held.count > 0 && k < parts; k += inspection.inspectors) {
            Objective::part_at(x, k, table);
        }
    }
    Index listed = 0;
    Index measurements = 0;
    BasicValues<Real> values(inspection.constraints.objectives, inspection.constraints.objective_count,
                             &fault);
    if constexpr (traits.gives_objectives) {
        if (inspector == 0 && held.count > 0) {
            BasicConstraints<Real> constraints = Objective::new_constraints(inspection.constraints);
            Objective::objectives_at(x, table, values, constraints);
            listed = traits.lists_constraints ? constraints.count() : 0;
        }
    } else if constexpr (traits.lists_constraints) {
        if (inspector == 0 && held.count > 0) {
            BasicConstraints<Real> constraints = Objective::new_constraints(inspection.constraints);
            Objective::value_and_constraints_at(x, table, constraints);
            listed = constraints.count();
        }
    } else if (inspector == 0 && held.count > 0) {
        if constexpr (traits.form == Form::whole && traits.is_fit) {
            Objective::visit_residuals(x, 0, table,
                                       [&](const auto& one) { measurements += one.is_missing ? 0 : 1; });
        } else if constexpr (traits.form == Form::whole) {
            Objective::value_at(x, table);
        } else {
            Objective::finished(Objective::Total::identity(), dimensions, table);
        }
        Objective::violation_at(x, table);
    }
    inspection.results[inspector] = {traits, parts, fault, listed, measurements, values.used()};
}

#ifdef __CUDACC_RTC__
template <class Objective, class Real>
ROOKERY_FN void inspect_in_grid(const Inspection<Real>& inspection, Range /*inspectors*/) {
    inspect<Objective>(inspection, Index{blockIdx.x} * blockDim.x + threadIdx.x);
}
#endif

}  // namespace rookery
