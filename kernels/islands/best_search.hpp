// The search for an island's best member by itself, on random scores in single precision, to be timed.
#pragma once

#include <functional>
#include <span>

#include "kernels/backend/backend.hpp"

namespace rookery {

/// Makes the search so many times, waits, and returns the best member.
using BestSearch = std::function<Index(int times)>;

/// Declares a search for each population, which must be in rising order.
std::vector<BestSearch> declare_best_searches(Backend& backend, std::span<const Index> populations);

/// That the search reads for a member.
Index bytes_of_a_member_state();

}  // namespace rookery
