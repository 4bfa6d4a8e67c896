// Splits an objective file into tokens, for choices that need only a rough reading of it.
#pragma once

#include <cctype>
#include <string>
#include <string_view>
#include <vector>

namespace rookery {

using Tokens = std::vector<std::string_view>;

inline bool is_in_a_name(char c) { return std::isalnum(static_cast<unsigned char>(c)) != 0 || c == '_'; }

/// A token is a run of letters and digits, a literal in quotes, or one other character. Comments and the
/// preprocessor's lines are left out. A raw string may hold anything, so a text with one has no tokens.
Tokens tokens_of(std::string_view text);

/// Returns whether the code or one of its macros has this name. Where the tokens cannot tell, any mention
/// counts.
bool may_use_name(std::string_view source, std::string_view name);

}  // namespace rookery
