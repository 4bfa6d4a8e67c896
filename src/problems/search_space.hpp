#pragma once

#include "src/config/config.hpp"

namespace rookery {

/// Fills in the config's problem and host rules from its `problem.*` keys, and sets those that were left to
/// default. A file is read only if the config's inputs do not hold it already.
void load_problem(Config& config);

/// Fills in only its dimensions, names, bounds and scales, from keys that have their defaults.
void load_search_space(Config& config);

}  // namespace rookery
