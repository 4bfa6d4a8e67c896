#include "src/readers/table/coordinate_files.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <set>

#include "kernels/core/error.hpp"
#include "src/readers/table/number_sheet.hpp"
#include "src/readers/text.hpp"

namespace rookery {
namespace {

/// `is_one_column` says whether a file of so many lines like 1,5 is meant as one number on each.
NumberSheet read_sheet(std::string_view text, const std::string& name, TableOptions options,
                       const std::function<bool(Index lines)>& is_one_column, const RowCheck& check) {
    NumberSheet sheet = parse_number_sheet(text, name, options, check);
    if (!sheet.may_be_decimal_commas || !is_one_column(std::ssize(sheet.rows))) return sheet;
    options.decimal = ',';
    return parse_number_sheet(text, name, options, check);
}

/// Only the first `count` numbers of the sheet are checked.
void require_finite(const NumberSheet& sheet, const SheetRow& row, std::size_t count) {
    for (std::size_t column = 0; column < row.filled && row.first + column < count; ++column) {
        if (std::isfinite(sheet[row][column])) continue;
        throw InputError(
            fmt::format("{}:{}: column {} is empty or not a finite number (columns count from 0)", sheet.name,
                        row.line, column));
    }
}

struct HeaderOrder {
    std::vector<std::size_t>
        columns;  ///< The column of each name. It is empty unless the header has them all.
    std::optional<std::string>
        warning;  ///< It is set if the header has only some, and those in other places.
};

/// Finds the names in a header that has no other columns.
HeaderOrder order_in_header(const NumberSheet& sheet, std::string_view text,
                            const std::vector<std::string>& names) {
    const auto is_point = [&](const SheetRow& row) { return row.filled == names.size(); };
    if (!std::ranges::all_of(sheet.rows, is_point)) return {};
    const ChosenColumns chosen = find_columns(through_line(text, sheet.rows.front().line), sheet.separator,
                                              {.columns = {names.begin(), names.end()}});
    if (chosen.names_found == 0 || chosen.header->filled() != names.size() ||
        chosen.header->line() == sheet.rows.front().line) {
        return {};
    }
    const std::vector<std::size_t>& columns = chosen.indices;
    if (chosen.names_found == names.size() && std::set(columns.begin(), columns.end()).size() == names.size())
        return {columns, std::nullopt};
    std::size_t moved = 0;
    while (moved < names.size() && (columns[moved] == moved || columns[moved] >= names.size())) ++moved;
    if (moved == names.size()) return {};
    return {
        {},
        fmt::format("{}: the header has {} in another place than coordinate {}, but lacks other names of the "
                    "coordinates, so the columns are read in the order that they have; make the names agree",
                    sheet.name, in_quotes(names[moved]), moved)};
}

/// Returns these columns of every row. An empty list stands for all the numbers, in the file's order.
std::vector<double> numbers_in(NumberSheet&& sheet, const std::vector<std::size_t>& columns) {
    if (columns.empty()) return std::move(sheet.numbers);
    std::vector<double> numbers;
    for (const SheetRow& row : sheet.rows) {
        for (const std::size_t column : columns) numbers.push_back(sheet[row][column]);
    }
    return numbers;
}

/// Returns the line on which each point starts. A point is `width` numbers long.
std::vector<std::size_t> lines_of_points(const NumberSheet& sheet, std::size_t width) {
    if (sheet.numbers.size() == width) return {sheet.rows.front().line};
    std::vector<std::size_t> lines;
    for (const SheetRow& row : sheet.rows) {
        if (row.filled != width) {
            throw InputError(
                fmt::format("{}:{}: the row has {} numbers and the file {}, but problem.dimensions = {}",
                            sheet.name, row.line, row.filled, sheet.numbers.size(), width));
        }
        lines.push_back(row.line);
    }
    return lines;
}

WordLists by_column(const WordLists& words, const std::vector<std::size_t>& columns) {
    if (columns.empty()) return words;
    WordLists moved;
    for (const auto& [i, list] : words)
        moved[static_cast<Index>(columns[static_cast<std::size_t>(i)])] = list;
    return moved;
}

/// `count_is_exact` says that the file has just the numbers that are needed, so no row was lost or added.
std::vector<std::string> warnings_of(const NumberSheet& sheet, bool count_is_exact) {
    std::vector<std::string> warnings;
    const SheetRow& first = sheet.rows.front();
    if (sheet.thousands_warning) warnings.push_back(*sheet.thousands_warning);
    if (sheet.has_row_labels() && first.filled > 1) {
        warnings.push_back(
            sheet.name +
            ": column 0 has no name, but is read as coordinates; if it labels the rows, remove it");
    }
    if (count_is_exact) return warnings;
    if (sheet.heading.warning) warnings.push_back(*sheet.heading.warning);
    if (sheet.may_begin_with_column_numbers()) {
        warnings.push_back(
            fmt::format("{}:{} is read as numbers; if it is a header that numbers the columns, remove it",
                        sheet.name, first.line));
    }
    return warnings;
}

/// Whether the numbers are 0, 1, 2, ... or 1, 2, 3, ...
bool counts_up(std::span<const double> numbers) {
    return (numbers[0] == 0 || numbers[0] == 1) &&
           std::ranges::adjacent_find(numbers, [](double a, double b) { return b != a + 1; }) ==
               numbers.end();
}

/// R and pandas number the rows of a column that they save.
void drop_row_numbers(NumberSheet& sheet) {
    if (sheet.rows.size() < 2 ||
        std::ranges::any_of(sheet.rows, [](const auto& row) { return row.filled != 2; }))
        return;
    std::vector<double> labels;
    std::vector<double> values;
    for (const SheetRow& row : sheet.rows) {
        labels.push_back(sheet[row][0]);
        values.push_back(sheet[row][1]);
    }
    if (!counts_up(labels)) return;
    sheet.numbers = values;
    for (SheetRow& row : sheet.rows) row = {row.line, row.first / 2, 1, 1};
}

}  // namespace

CoordinateFile read_coordinates(const std::filesystem::path& path, Index count, Surplus surplus,
                                const std::vector<std::string>& names) {
    const auto needed = static_cast<std::size_t>(count);
    const std::string text = read_text(path);
    NumberSheet sheet = read_sheet(
        text, path.string(), {}, [&](Index lines) { return lines >= count; },
        [&](const NumberSheet& part) { require_finite(part, part.rows.back(), needed); });
    if (std::ssize(sheet.rows) >= count) drop_row_numbers(sheet);
    const SheetRow& first = sheet.rows.front();
    if (sheet.rows.size() > 1 && first.filled > 1 && sheet.heading.last_line_cells == first.filled &&
        std::ssize(sheet[first]) < count) {
        throw InputError(
            fmt::format("{}:{}: this is a table of {} named columns; keep only the one that is meant",
                        sheet.name, first.line, first.filled));
    }
    const Index found = std::ssize(sheet.numbers);
    if (found < count || (found > count && surplus == Surplus::refuse)) {
        throw InputError(fmt::format("{}:{}: the file has {} numbers, but problem.dimensions = {}",
                                     sheet.name, sheet.rows.back().line, found, count));
    }
    // Dropping the row numbers may have brought further rows among those that are needed.
    for (const SheetRow& row : sheet.rows) require_finite(sheet, row, needed);
    std::vector<std::string> warnings = warnings_of(sheet, found == count);
    const HeaderOrder order = order_in_header(sheet, text, names);
    if (order.warning) warnings.push_back(*order.warning);
    std::vector<double> numbers = numbers_in(std::move(sheet), order.columns);
    numbers.resize(needed);
    return {std::move(numbers), std::move(warnings)};
}

Points read_points(const std::filesystem::path& path, Index dimensions, const std::vector<std::string>& names,
                   const WordLists& words, const std::vector<std::string>& front_header) {
    const std::string text = read_text(path);
    NumberSheet sheet = read_sheet(
        text, path.string(), options_that_pass(words),
        [&](Index lines) { return dimensions == 1 || (dimensions > 2 && lines == dimensions); },
        [&](const NumberSheet& part) {
            if (words.empty()) require_finite(part, part.rows.back(), part.numbers.size());
        });
    HeaderOrder order = order_in_header(sheet, text, front_header);
    if (order.columns.empty()) order = order_in_header(sheet, text, names);
    const std::size_t width = std::max(order.columns.size(), static_cast<std::size_t>(dimensions));
    if (!order.columns.empty()) order.columns.resize(static_cast<std::size_t>(dimensions));

    Points points;
    points.lines = lines_of_points(sheet, width);
    // Only the header tells which columns hold words, so these have been missing values until now.
    place_words(sheet, text, width, by_column(words, order.columns));
    for (const SheetRow& row : sheet.rows) require_finite(sheet, row, sheet.numbers.size());
    points.warnings = warnings_of(sheet, sheet.rows.size() > points.lines.size());
    if (order.warning) points.warnings.push_back(*order.warning);
    points.coordinates = {std::ssize(points.lines), dimensions, numbers_in(std::move(sheet), order.columns)};
    return points;
}

}  // namespace rookery
