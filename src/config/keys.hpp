// The configuration keys that every algorithm shares. Each algorithm lists its own beside its code.
#pragma once

#include <string_view>
#include <vector>

#include "kernels/islands/algorithm.hpp"

namespace rookery {

const std::vector<Key>& shared_keys();

/// Null if there is none of that name.
const Key* find_key(const std::vector<Key>& keys, std::string_view name);

/// The candidate that takes the fewest edits to reach from `word`.
std::string nearest(std::string_view word, const std::vector<std::string>& candidates);

}  // namespace rookery
