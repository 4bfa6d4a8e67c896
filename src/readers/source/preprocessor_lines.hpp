// What can be told about a C++ file's directives from its lines, without running a preprocessor.
#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace rookery {

/// What follows "# word" on the line, if that is how it starts.
std::optional<std::string_view> after_directive(std::string_view line, std::string_view word);

/// The line without its comments. `in_comment` says whether it starts inside one, and then whether it ends
/// so.
std::string without_comments(std::string_view line, bool& in_comment);

/// The macro's name with which a directive's argument begins.
std::string leading_identifier(std::string_view text);

/// The macro of the include guard, if one encloses all of the file's code.
std::optional<std::string> include_guard_of(const std::string& text);

}  // namespace rookery
