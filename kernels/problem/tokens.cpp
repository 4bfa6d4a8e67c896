#include "kernels/problem/tokens.hpp"

#include <algorithm>

namespace rookery {
namespace {

/// Returns the length up to the first `end` that has no backslash before it.
std::size_t length_to(std::string_view text, char end) {
    std::size_t at = 1;
    while (at < text.size() && text[at] != end && text[at] != '\n') at += text[at] == '\\' ? 2U : 1U;
    return std::min(at + 1, text.size());
}

}  // namespace

Tokens tokens_of(std::string_view text) {
    Tokens tokens;
    while (!text.empty()) {
        std::size_t length = 1;
        if (text.starts_with("/*")) {
            length = std::min(text.find("*/", 2), text.size() - 2) + 2;
        } else if (text.starts_with("//") || text.starts_with('#')) {
            length = length_to(text, '\n');
        } else if (text.starts_with("R\"")) {
            return {};
        } else if (std::isspace(static_cast<unsigned char>(text[0])) == 0) {
            if (text[0] == '"' || text[0] == '\'') length = length_to(text, text[0]);
            while (is_in_a_name(text[0]) && length < text.size() && is_in_a_name(text[length])) ++length;
            tokens.push_back(text.substr(0, length));
        }
        text.remove_prefix(length);
    }
    return tokens;
}

bool may_use_name(std::string_view source, std::string_view name) {
    if (source.find(name) == std::string_view::npos) return false;
    std::string text(source);
    std::ranges::replace(text, '#', ' ');  // The preprocessor's lines then have tokens too.
    const Tokens tokens = tokens_of(text);
    if (tokens.empty()) return true;
    return std::ranges::any_of(tokens, [&](std::string_view token) {
        // The mark in a number such as 1'000 is taken for a quote, and so for the start of a literal.
        return token.starts_with('\'') ? token.find(name) != std::string_view::npos : token == name;
    });
}

}  // namespace rookery
