// Cooperative coevolution (van den Bergh and Engelbrecht 2004; Li and Yao 2012). An island is one vector. On
// each iteration every small group of its coordinates gets a short-lived swarm, scored in the context of the
// rest. Unlike in those papers all groups move at once, and their bests are joined and kept only if no worse.
#pragma once

#include "kernels/islands/algorithm.hpp"

namespace rookery::cooperative {

Algorithm algorithm();

}  // namespace rookery::cooperative
