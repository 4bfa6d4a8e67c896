#pragma once

#include "kernels/problem/problem.hpp"
#include "rookery/types.hpp"
#include "src/problems/reporter.hpp"

namespace rookery {

/// Warns if the hypervolume says little of the front, and gives the likely cause. The result must have a
/// front.
void warn_of_front(const Problem& problem, const Result& result, Reporter& reporter);

}  // namespace rookery
