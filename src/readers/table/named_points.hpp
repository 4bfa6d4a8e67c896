// Points under a header of the coordinates' names. Such a file may hold words, and columns of other things.
#pragma once

#include "src/readers/table/coordinate_files.hpp"

namespace rookery {

/// Returns nothing if no header has all the names, or if there are neither lists of words nor other
/// columns. `text` comes from read_text(), and `file` is for messages.
std::optional<Points> parse_named_points(std::string_view text, const std::string& file,
                                         const std::vector<std::string>& names, const WordLists& words);

}  // namespace rookery
