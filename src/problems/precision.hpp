#pragma once

#include "kernels/islands/setup.hpp"

namespace rookery {

/// Throws KeyError for a box that cannot be searched in this precision, and warns of one that it blurs.
void check_precision(const Problem& problem, Precision precision, std::vector<std::string>& warnings);

}  // namespace rookery
