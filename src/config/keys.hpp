// These are the configuration keys that every algorithm shares. Each algorithm and each kind of problem lists
// its own keys beside its code.
#pragma once

#include <string_view>
#include <vector>

#include "kernels/islands/algorithm.hpp"

namespace rookery {

const std::vector<Key>& shared_keys();

/// Returns whether there is a shared key of this name, and it has the flag.
bool has_flag(std::string_view name, bool Key::*flag);

/// Returns every algorithm's keys as a mix names them, which is algorithm.NAME.KEY.
const std::vector<Key>& mix_keys();

/// Returns the candidate that takes the fewest edits to reach from `word`.
std::string nearest(std::string_view word, const std::vector<std::string>& candidates);

using KeyLists = std::vector<const std::vector<Key>*>;

/// Returns the shared keys, and then each algorithm's.
KeyLists all_key_lists();
const Key* find_any_key(std::string_view name);

/// Throws a KeyError that names the nearest of the keys.
[[noreturn]] void refuse_unknown(const std::string& name, const KeyLists& known);

}  // namespace rookery
