// Finds the algorithm or the mix that the entries choose, and so the keys that they may have.
#pragma once

#include "kernels/islands/algorithm.hpp"
#include "src/config/entries.hpp"

namespace rookery {

/// Returns the algorithm that the entries name, or the default one.
const Algorithm& algorithm_of(const Entries& entries);

/// Returns whether the entries give islands.mix, which takes the place of a single algorithm.
bool has_mix(const Entries& entries);

/// Returns whether algorithm.name is `auto`.
bool is_auto(const Entries& entries);

/// Returns every entry as its type, and adds the fixed defaults. Throws KeyError for an unknown key.
Parameters typed(const Entries& entries);

}  // namespace rookery
