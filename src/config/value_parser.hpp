// Turns one entry into a checked value of its key's type.
#pragma once

#include "src/config/entries.hpp"
#include "src/config/keys.hpp"

namespace rookery {

/// Returns the entry as its key's type, within its key's limits, and with any path made absolute. Throws
/// KeyError.
Value typed(const Key& key, const Entry& entry);

/// Returns the value of one of the shared keys, if the entries give it. Throws KeyError.
template <class T>
std::optional<T> find_typed(const Entries& entries, const std::string& name) {
    const auto entry = entries.find(name);
    if (entry == entries.end()) return std::nullopt;
    return std::get<T>(typed(*find_key(shared_keys(), name), entry->second));
}

/// A seed is held as an integer, or as text if it does not fit in TOML's 63 bits.
Word64 seed_of(const Parameters& parameters);

}  // namespace rookery
