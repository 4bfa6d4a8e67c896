// Tells from its content what separates the cells of a table.
#pragma once

#include <string_view>

#include "src/readers/table/table_options.hpp"

namespace rookery {

struct FoundSeparator {
    char separator;

    /// Whether every row is like 1,5, which may be two numbers or one. The separator is then a comma.
    bool may_be_decimal_commas = false;
};

/// Only the chosen lines and columns count.
FoundSeparator find_separator(std::string_view text, const TableOptions& options);

}  // namespace rookery
