// The covariance matrix adaptation evolution strategy, with negative weights (Hansen 2016) and BIPOP restarts
// (Hansen 2009). It adapts a factor M of the covariance, C = M M^T, as MA-ES does (Beyer and Sendhoff 2017),
// so a generation is two matrix products and no decomposition. In many dimensions a few directions stand in
// for M, as in LM-MA-ES (Loshchilov, Glasmachers and Beyer 2019). docs/cma.md says where we differ from these
// papers.
#pragma once

#include "kernels/islands/algorithm.hpp"

namespace rookery::cma {

Algorithm algorithm();

}  // namespace rookery::cma
