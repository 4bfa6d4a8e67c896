// Finds where the numbers of a table begin, below any titles and header.
#pragma once

#include "src/readers/table/column_choice.hpp"

namespace rookery {

/// What stands above the numbers.
struct Heading {
    std::vector<std::string> names;  ///< By the file's columns. It is empty if there is no header.
    std::size_t last_line = 0;  ///< The last of the chosen lines above the numbers, or 0 if there is none.
    std::size_t last_line_cells = 0;
    std::optional<std::string> warning;  ///< That a line which was passed over may be a row of data.
};

struct FirstRow {
    Records record;
    Heading heading;
};

/// Throws InputError if there is no row of numbers, or if a line above it is plainly a row with text in it.
FirstRow find_first_row(std::string_view text, char separator, const ChosenColumns& columns,
                        const TableOptions& options, const std::string& file);

}  // namespace rookery
