#pragma once

#include "src/config/config.hpp"

namespace rookery {

/// Fills in the config's problem and host rules from its `problem.*` keys, and sets those that were left to
/// default. A file is read only if the config's inputs do not hold it already.
void load_problem(Config& config);

}  // namespace rookery
