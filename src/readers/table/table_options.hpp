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

    bool operator==(const LineRange&) const = default;
};

/// A column of the file, by its index from 0 or by its name in the header.
using ColumnChoice = std::variant<std::size_t, std::string>;

struct TableOptions {
    /// The columns in the order in which they are wanted. An empty list stands for all of them.
    std::vector<ColumnChoice> columns = {};

    LineRange lines = {};

    /// The decimal mark. If it is given, the other of '.' and ',' may stand between thousands.
    std::optional<char> decimal = {};

    /// Further spellings of "no value".
    std::vector<std::string> missing = {};

    /// What the keys that set these options begin with, so that messages can name them. It is empty for a
    /// file that has no such keys.
    std::string key_prefix = {};

    /// Names for the file's columns, in place of any that it has.
    std::vector<std::string> header = {};

    /// The columns that hold labels, even if those look like numbers.
    std::vector<ColumnChoice> labels = {};

    /// If this is not empty, no column of another name is used, so it may hold anything.
    std::vector<std::string> used_names = {};

    /// No key sets this. It is for a reader that has already found the separator.
    std::optional<char> separator = {};

    /// The columns that are not chosen hold labels or times, so a row may have nothing in the chosen ones.
    bool has_coded_columns = false;

    /// A number may have a sign of currency before or after it.
    bool takes_money = false;

    /// It ends the message about a cell that is no number.
    std::string advice_on_text = {};
};

}  // namespace rookery
