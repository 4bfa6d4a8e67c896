// An answer on a bound often means that the true optimum lies outside the box.
#pragma once

#include <cstdint>

#include "kernels/islands/setup.hpp"

namespace rookery {

/// Returns the free coordinates of a position that lie on a bound, or too near it for a search to tell.
std::vector<std::int64_t> coordinates_at_bounds(const Problem& problem, Precision precision,
                                                std::span<const double> position);

/// Returns the warning about those coordinates.
std::string describe_at_bounds(const Problem& problem, std::span<const std::int64_t> coordinates);

}  // namespace rookery
