// What the user says about how to read a table. Whatever is left unsaid is told from the file.
#pragma once

#include <limits>
#include <optional>
#include <string>
#include <variant>
#include <vector>

namespace rookery {

/// Lines count from 1, as in an editor, and both ends belong to the range.
struct LineRange {
    std::size_t first = 1;
    std::size_t last = std::numeric_limits<std::size_t>::max();
};

/// A column of the file, by its index from 0 or by its name in the header.
using ColumnChoice = std::variant<std::size_t, std::string>;

struct TableOptions {
    std::vector<ColumnChoice> columns = {};  ///< In the order in which they are wanted. Empty for all.
    LineRange lines = {};
    std::optional<char> decimal = {};       ///< With it, the other of '.' and ',' may mark thousands.
    std::vector<std::string> missing = {};  ///< Further spellings of "no value".

    /// What the keys that set these options begin with, so that messages can name them. It is empty for a
    /// file that has no such keys.
    std::string key_prefix = {};
};

}  // namespace rookery
