// The Cuckoo Optimization Algorithm (Rajabioun 2011), which is not cuckoo search with Lévy flights. We differ
// in the default laying radius, which follows the cuckoos' spread so that the search converges, and leave out
// the author's scaling of one cuckoo toward the origin.
#pragma once

#include "kernels/islands/algorithm.hpp"

namespace rookery::cuckoo {

Algorithm algorithm();

}  // namespace rookery::cuckoo
