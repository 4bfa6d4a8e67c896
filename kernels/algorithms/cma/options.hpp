// The keys of cma, their defaults, and the learning rates that follow from them.
#pragma once

#include <vector>

#include "kernels/algorithms/cma/rates.hpp"
#include "kernels/islands/setup.hpp"

namespace rookery::cma {

std::vector<Key> keys();
void resolve(const Problem& problem, Parameters& parameters);

/// Entry k is for a generation of k samples, from 2 to `largest_size`.
std::vector<Rates> rates_by_size(Index dimensions, bool is_full, Index largest_size);

}  // namespace rookery::cma
