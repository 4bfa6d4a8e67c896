// Rows of numbers in any common dialect, under any titles and header.
#pragma once

#include <array>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "src/readers/records.hpp"

namespace rookery {

inline constexpr std::array separators{',', ';', '\t', ' ', '|'};

struct NumberSheet {
    struct Row {
        std::size_t line;
        std::size_t first;   ///< In `numbers`.
        std::size_t filled;  ///< Cells up to the last that is not empty; only they are stored.
        std::size_t cells;   ///< With the empty ones after them.
    };

    std::string name;                 ///< Of the file, for messages.
    std::vector<std::string> header;  ///< The last row above the numbers. It may be a title.
    std::vector<Row> rows;
    std::vector<std::string> labels;  ///< Each row's first cell, if that is no part of the row.
    std::vector<double> numbers;      ///< NaN for a cell that is empty, or marked as missing.

    /// Every row is like 1,5 and no header tells whether that is two numbers or one. They were read as two.
    bool may_be_decimal_commas = false;

    std::span<const double> operator[](const Row& row) const {
        return {numbers.data() + row.first, row.filled};
    }
};

/// `text` comes from read_text(). The separator is found from the content unless it is given.
/// Throws InputError, naming the line, on anything but numbers below the first row of them.
NumberSheet parse_number_sheet(std::string_view text, const std::string& name,
                               std::optional<char> separator = std::nullopt);

/// Reads the current record and all after it, each as a label and then numbers.
NumberSheet parse_labelled_rows(const Records& first, const std::string& name);

/// A number with a decimal point or a decimal comma. A missing one is NaN.
std::optional<double> parse_cell(std::string_view cell);

}  // namespace rookery
