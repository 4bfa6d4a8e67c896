#pragma once

#include "kernels/islands/setup.hpp"

namespace rookery {

/// Throws KeyError if the bounds cannot be searched in this precision, and warns if the precision is too
/// coarse for them.
void check_precision(const Problem& problem, Precision precision, std::vector<std::string>& warnings);

}  // namespace rookery
