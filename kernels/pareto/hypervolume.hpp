#pragma once

#include "kernels/pareto/dominance.hpp"

namespace rookery::pareto {

/// Returns the volume of the region that the points dominate, up to the reference point. The exact method is
/// slow for many objectives, or for many points of more than three, so the volume is then estimated from
/// fixed samples. `most_points` makes that choice, so that all of a run's fronts are measured in the same
/// way.
double hypervolume(const Matrix& points, std::span<const double> reference, Index most_points);

}  // namespace rookery::pareto
