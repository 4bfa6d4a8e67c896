// Cooperative coevolution (van den Bergh and Engelbrecht 2004; Li and Yao 2012). An island is one vector. On
// each iteration, every small group of its coordinates gets a short-lived swarm, which is scored with the
// other coordinates held fixed. Unlike in those papers, all groups move at once. Their bests are joined into
// one candidate, which is kept only if it is no worse.
#pragma once

#include "kernels/islands/algorithm.hpp"

namespace rookery::cooperative {

Algorithm algorithm();

}  // namespace rookery::cooperative
