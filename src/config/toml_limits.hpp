// Limits on the shape of settings. toml++ recurses once for each part of a dotted key, and has no limit
// itself.
#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace rookery {

struct TomlFault {
    std::size_t line;
    std::string cause;
};

/// The first key with too many parts, or value that is nested too deeply. The text need not be valid TOML.
std::optional<TomlFault> find_excess_depth(std::string_view toml);

/// Why the whole dotted name of a key is too long or has too many parts, if that is so.
std::optional<std::string> fault_in_key_size(std::string_view key);

}  // namespace rookery
