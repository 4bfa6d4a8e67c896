// The rules for the names that a user gives, and the names of coordinates that have none.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "kernels/core/portable.hpp"

namespace rookery {

/// Returns whether the text is letters, digits and _, with no digit first.
bool is_plain_name(std::string_view text);

/// Returns whether the text is not empty and has no control character.
bool is_one_line(std::string_view text);

/// Returns a name for each coordinate, as the user's files have them. Unnamed ones are x0, x1 and so on.
std::vector<std::string> all_coordinate_names(std::vector<std::string> names, Index dimensions);

/// Returns a coordinate's name for a message, or a text such as x[3] if it has none.
std::string name_in_a_message(const std::vector<std::string>& names, std::size_t i);

}  // namespace rookery
