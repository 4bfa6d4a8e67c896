// Differential evolution with success-history adaptation and current-to-pbest mutation (SHADE: Tanabe and
// Fukunaga 2013). Three things differ, so that no step sorts or walks a whole island: the p-best is the
// winner of a tournament, there is no archive, and the history learns from the first 64 members' trials.
#pragma once

#include "kernels/islands/algorithm.hpp"

namespace rookery::de {

Algorithm algorithm();

}  // namespace rookery::de
