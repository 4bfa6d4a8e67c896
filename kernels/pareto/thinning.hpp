#pragma once

#include "kernels/pareto/dominance.hpp"

namespace rookery::pareto {

/// Returns at most so many rows that no point dominates, in lexicographic order. They are evenly spread, and
/// hold the least value of each objective. `most` must be at least the number of objectives.
std::vector<Index> thinned_front(const Matrix& points, Index most);

}  // namespace rookery::pareto
