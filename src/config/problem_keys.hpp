#pragma once

#include "kernels/islands/setup.hpp"

namespace rookery {

/// Reads the files that the `problem.*` keys name, checks it all, and sets the keys that were left to
/// default.
Problem load_problem(Parameters& parameters, Precision precision);

}  // namespace rookery
