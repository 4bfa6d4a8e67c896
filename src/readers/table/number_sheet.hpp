// Rows of numbers in any common dialect, under any titles and header.
#pragma once

#include <functional>
#include <span>

#include "src/readers/table/first_row.hpp"

namespace rookery {

struct SheetRow {
    std::size_t line;
    std::size_t first;   ///< The index of its first number in NumberSheet::numbers.
    std::size_t filled;  ///< The count of its cells in the file, up to the last that is not empty.
    std::size_t cells;   ///< The count of all its cells.
};

struct NumberSheet {
    std::string name;  ///< The file's name, for messages.
    char separator = ',';
    TableHeading heading;
    std::vector<std::size_t> columns;  ///< The chosen columns. The list is empty if all are read.
    std::vector<SheetRow> rows;

    /// Each row's chosen cells, or else its filled ones. A cell that is empty or marked as missing is NaN.
    std::vector<double> numbers;

    /// Whether every row is like 1,5, which may be two numbers or one. They were read as two.
    bool may_be_decimal_commas = false;

    std::optional<std::string> thousands_warning;

    std::span<const double> operator[](const SheetRow& row) const {
        return {numbers.data() + row.first, columns.empty() ? row.filled : columns.size()};
    }

    /// R and pandas give no name to the column in which they label the rows.
    bool has_row_labels() const;

    /// Whether the first of several rows is 0, 1, 2, ..., which pandas writes for columns with no names.
    bool may_begin_with_column_numbers() const;
};

/// It is called when a row has been added, so that its faults are found before those of later lines.
using RowCheck = std::function<void(const NumberSheet&)>;

/// `text` comes from read_text(). Throws InputError, naming the line, on anything but numbers in the chosen
/// columns below the first row of them.
NumberSheet parse_number_sheet(std::string_view text, const std::string& name, const TableOptions& options,
                               const RowCheck& check = {});

}  // namespace rookery
