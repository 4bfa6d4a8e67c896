// The Cuckoo Optimization Algorithm (Rajabioun 2011), which is not cuckoo search with Lévy flights. We differ
// from it in two ways. The default laying radius follows the cuckoos' spread, so that the search converges.
// And we leave out the step in the author's code that scales one cuckoo toward the origin.
#pragma once

#include "kernels/islands/algorithm.hpp"

namespace rookery::cuckoo {

Algorithm algorithm();

}  // namespace rookery::cuckoo
