// Limits the depth and size of settings. toml++ recurses once for each part of a dotted key, and has no limit
// of its own.
#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace rookery {

struct TomlFault {
    std::size_t line;
    std::string cause;
};

/// Finds the first key that has too many parts, or value that is nested too deeply. The text need not be
/// valid TOML.
std::optional<TomlFault> find_excess_depth(std::string_view toml);

/// Returns a message if the whole dotted name of a key is too long or has too many parts.
std::optional<std::string> fault_in_key_size(std::string_view key);

}  // namespace rookery
