#include "src/readers/table.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <limits>

#include "kernels/core/error.hpp"
#include "src/readers/number_sheet.hpp"
#include "src/readers/text.hpp"

namespace rookery {
namespace {

/// The row above the numbers is their header if it is as wide as they are, and else a title.
bool has_header(const NumberSheet& sheet) {
    const NumberSheet::Row& first = sheet.rows.front();
    return sheet.header.size() >= first.filled && sheet.header.size() <= first.cells;
}

std::size_t width_of(const NumberSheet& sheet) {
    std::size_t width = has_header(sheet) ? sheet.header.size() : 0;
    for (const NumberSheet::Row& row : sheet.rows) {
        if (row.filled <= sheet.rows.front().cells) width = std::max(width, row.filled);
    }
    return width;
}

std::optional<std::string> gaps_in(const DataTable& table, const NumberSheet& sheet) {
    std::string gaps;
    for (Index column = 0; column < table.numbers.columns; ++column) {
        Index count = 0;
        std::size_t first_line = 0;
        for (Index row = 0; row < table.numbers.rows; ++row) {
            if (std::isnan(table.numbers(row, column)) && count++ == 0)
                first_line = sheet.rows[static_cast<std::size_t>(row)].line;
        }
        if (count == 0) continue;
        const std::string name = column < std::ssize(table.names)
                                     ? " " + in_quotes(table.names[static_cast<std::size_t>(column)])
                                     : "";
        gaps += fmt::format("{}{} in column {}{}, from line {}", gaps.empty() ? "" : "; ", count, column,
                            name, first_line);
    }
    if (gaps.empty()) return std::nullopt;
    return fmt::format("{} has empty cells, which are read as NaN (columns count from 0): {}", sheet.name,
                       gaps);
}

}  // namespace

DataTable read_table(const std::filesystem::path& path) {
    return parse_table(read_text(path), path.string());
}

DataTable parse_table(std::string_view text, const std::string& name) {
    const NumberSheet sheet = parse_number_sheet(text, name);
    if (sheet.may_be_decimal_commas && sheet.header.size() == 1) {
        throw InputError(
            fmt::format("{}:{}: this may be two columns, or one with decimal commas; give it a header of "
                        "two names, or use decimal points",
                        name, sheet.rows.front().line));
    }
    const bool all_whole = std::ranges::all_of(sheet.numbers, [](double x) { return x == std::floor(x); });
    if (all_whole && sheet.header.size() > 1 && sheet.header.size() < sheet.rows.front().filled) {
        throw InputError(
            fmt::format("{}:{}: the row has {} cells under a header of {}; if it has decimal commas, "
                        "separate the cells with semicolons",
                        name, sheet.rows.front().line, sheet.rows.front().filled, sheet.header.size()));
    }
    const std::size_t width = width_of(sheet);
    DataTable table{{std::ssize(sheet.rows), static_cast<Index>(width), {}}, {}, {}};
    if (has_header(sheet)) table.names = sheet.header;
    std::vector<double>& cells = table.numbers.cells;
    for (const NumberSheet::Row& row : sheet.rows) {
        if (row.filled > width || row.cells < width) {
            throw InputError(fmt::format("{}:{}: the row has {} cells, but the table has {} columns", name,
                                         row.line, row.filled > width ? row.filled : row.cells, width));
        }
        cells.insert(cells.end(), sheet[row].begin(), sheet[row].end());
        cells.insert(cells.end(), width - row.filled, std::numeric_limits<double>::quiet_NaN());
    }
    table.warning = gaps_in(table, sheet);
    return table;
}

}  // namespace rookery
