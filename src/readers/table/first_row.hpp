// Finds where the numbers of a table begin, below any titles and header.
#pragma once

#include "src/readers/table/column_choice.hpp"

namespace rookery {

/// What stands above the numbers.
struct TableHeading {
    /// A name for each of the file's columns. The list is empty if there is no header.
    std::vector<std::string> names;

    /// The count of cells in the last chosen line above the numbers, which may be a header or a title.
    std::size_t last_line_cells = 0;

    /// A warning that a line which was passed over may be a row of data.
    std::optional<std::string> warning;
};

struct FirstRow {
    Records record;
    TableHeading heading;
};

/// Returns whether every cell is empty or like (s) and [V].
bool holds_only_units(const Records& line);

/// Throws InputError if there is no row of numbers, or if a line above it is plainly a row with text in it.
FirstRow find_first_row(std::string_view text, char separator, const ChosenColumns& columns,
                        const TableOptions& options, const std::string& file);

}  // namespace rookery
