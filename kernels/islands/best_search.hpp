// Runs the search for an island's best member on its own, so that a benchmark can time it. The scores are
// random and in single precision.
#pragma once

#include <functional>
#include <span>

#include "kernels/backend/backend.hpp"

namespace rookery {

/// Runs the search `times` times, waits, and returns the best member.
using BestSearch = std::function<Index(int times)>;

/// Declares a search for each of the populations, which must be in rising order.
std::vector<BestSearch> declare_best_searches(Backend& backend, std::span<const Index> populations);

/// Returns how many bytes the search reads for each member.
Index bytes_of_a_member_state();

}  // namespace rookery
