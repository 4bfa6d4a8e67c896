#include "src/config/toml_limits.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "src/readers/text.hpp"

namespace rookery {
namespace {

constexpr int most_key_parts = 16;
constexpr int most_nesting = 16;
constexpr std::size_t most_key_bytes = 1024;

std::string too_many_key_parts() {
    return fmt::format("a key has more than {} dotted parts, which is the limit", most_key_parts);
}

/// Returns the position just past the TOML string that opens at `start`.
std::size_t end_of_toml_string(std::string_view toml, std::size_t start) {
    const char quote = toml[start];
    const std::string triple(3, quote);
    const bool is_multiline = toml.substr(start).starts_with(triple);
    for (std::size_t at = start + (is_multiline ? 3 : 1); at < toml.size(); ++at) {
        if (quote == '"' && toml[at] == '\\') {
            ++at;
        } else if (!is_multiline && (toml[at] == quote || toml[at] == '\n')) {
            return at + 1;
        } else if (is_multiline && toml.substr(at).starts_with(triple)) {
            // The string's own text may end in quotes.
            return std::min(toml.find_first_not_of(quote, at), toml.size());
        }
    }
    return toml.size();
}

}  // namespace

std::optional<TomlFault> find_excess_depth(std::string_view toml) {
    int dots = 0;
    int nesting = 0;
    for (std::size_t at = 0; at < toml.size();) {
        const char c = toml[at];
        if (c == '.') ++dots;
        if (c == '=' || c == ',' || c == '\n') dots = 0;
        if (c == '[' || c == '{') ++nesting;
        if (c == ']' || c == '}') --nesting;
        if (dots >= most_key_parts || nesting > most_nesting) {
            return TomlFault{
                static_cast<std::size_t>(std::ranges::count(toml.substr(0, at), '\n')) + 1,
                dots >= most_key_parts
                    ? too_many_key_parts()
                    : fmt::format("a value is nested more than {} deep, which is the limit", most_nesting)};
        }
        at = c == '"' || c == '\'' ? end_of_toml_string(toml, at) : c == '#' ? toml.find('\n', at) : at + 1;
    }
    return std::nullopt;
}

std::optional<std::string> fault_in_key_size(std::string_view key) {
    if (std::ranges::count(key, '.') >= most_key_parts) return too_many_key_parts();
    if (key.size() <= most_key_bytes) return std::nullopt;
    return fmt::format("the key {} is longer than {} bytes, which is the limit", in_quotes(key),
                       most_key_bytes);
}

}  // namespace rookery
