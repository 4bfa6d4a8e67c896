#include "src/readers/table/coordinate_files.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <set>

#include "kernels/core/error.hpp"
#include "src/readers/table/name_index.hpp"
#include "src/readers/table/number_sheet.hpp"
#include "src/readers/text.hpp"

namespace rookery {
namespace {

/// `one_a_line` says whether a file of so many lines like 1,5 is meant as one number on each.
NumberSheet read_sheet(const std::filesystem::path& path, const std::function<bool(Index lines)>& one_a_line,
                       const RowCheck& check) {
    const std::string text = read_text(path);
    NumberSheet sheet = parse_number_sheet(text, path.string(), {}, check);
    if (sheet.may_be_decimal_commas && one_a_line(std::ssize(sheet.rows)))
        return parse_number_sheet(text, path.string(), {.decimal = ','}, check);
    return sheet;
}

/// Only the first `count` numbers of the sheet are checked.
void require_finite(const NumberSheet& sheet, const NumberSheet::Row& row, std::size_t count) {
    for (std::size_t column = 0; column < row.filled && row.first + column < count; ++column) {
        if (std::isfinite(sheet[row][column])) continue;
        throw InputError(
            fmt::format("{}:{}: column {} is empty or not a finite number (columns count from 0)", sheet.name,
                        row.line, column));
    }
}

/// Puts each row in the order of the coordinates, if the header has all their names. Returns a warning if it
/// has only some, and those in other places.
std::optional<std::string> order_by_header(NumberSheet& sheet, const std::vector<std::string>& names) {
    const auto is_a_point = [&](const NumberSheet::Row& row) { return row.filled == names.size(); };
    if (sheet.heading.names.size() != names.size() || !std::ranges::all_of(sheet.rows, is_a_point))
        return std::nullopt;
    const NameIndex header(sheet.heading.names);
    std::vector<std::size_t> columns;
    std::optional<std::size_t> moved;
    for (std::size_t i = 0; i < names.size(); ++i) {
        const auto places = sheet.heading.names[i] == names[i] ? std::vector{i} : header.find(names[i]);
        if (places.size() == 1) columns.push_back(places.front());
        if (!moved && !places.empty() && std::ranges::count(places, i) == 0) moved = i;
    }
    if (!moved) return std::nullopt;
    if (std::set(columns.begin(), columns.end()).size() < names.size()) {
        return fmt::format(
            "{}: the header has {} in another place than coordinate {}, but lacks other names of the "
            "coordinates, so the columns are read in the order that they have; make the names agree",
            sheet.name, in_quotes(names[*moved]), *moved);
    }
    std::vector<double> ordered;
    for (const NumberSheet::Row& row : sheet.rows) {
        for (const std::size_t column : columns) ordered.push_back(sheet[row][column]);
    }
    sheet.numbers = std::move(ordered);
    return std::nullopt;
}

/// `count_is_exact` says that the file has just the numbers that are needed, so that no row was lost or
/// added.
std::vector<std::string> warnings_of(const NumberSheet& sheet, bool count_is_exact) {
    std::vector<std::string> warnings;
    const NumberSheet::Row& first = sheet.rows.front();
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

/// 0, 1, 2, ... or 1, 2, 3, ...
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
    for (const NumberSheet::Row& row : sheet.rows) {
        labels.push_back(sheet[row][0]);
        values.push_back(sheet[row][1]);
    }
    if (!counts_up(labels)) return;
    sheet.numbers = values;
    for (NumberSheet::Row& row : sheet.rows) row = {row.line, row.first / 2, 1, 1};
}

}  // namespace

CoordinateFile read_coordinates(const std::filesystem::path& path, Index count, Surplus surplus,
                                const std::vector<std::string>& names) {
    const auto needed = static_cast<std::size_t>(count);
    NumberSheet sheet = read_sheet(
        path, [&](Index lines) { return lines >= count; },
        [&](const NumberSheet& part) { require_finite(part, part.rows.back(), needed); });
    if (std::ssize(sheet.rows) >= count) drop_row_numbers(sheet);
    const NumberSheet::Row& first = sheet.rows.front();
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
    for (const NumberSheet::Row& row : sheet.rows) require_finite(sheet, row, needed);
    std::vector<std::string> warnings = warnings_of(sheet, found == count);
    if (const auto warning = order_by_header(sheet, names)) warnings.push_back(*warning);
    sheet.numbers.resize(needed);
    return {std::move(sheet.numbers), std::move(warnings)};
}

Points read_points(const std::filesystem::path& path, Index dimensions,
                   const std::vector<std::string>& names) {
    NumberSheet sheet = read_sheet(
        path, [&](Index lines) { return dimensions == 1 || (dimensions > 2 && lines == dimensions); },
        [](const NumberSheet& part) { require_finite(part, part.rows.back(), part.numbers.size()); });
    Points points;
    if (std::ssize(sheet.numbers) == dimensions) {
        points.lines = {sheet.rows.front().line};
    } else {
        for (const NumberSheet::Row& row : sheet.rows) {
            if (std::ssize(sheet[row]) != dimensions) {
                throw InputError(
                    fmt::format("{}:{}: the row has {} numbers and the file {}, but problem.dimensions = {}",
                                sheet.name, row.line, row.filled, sheet.numbers.size(), dimensions));
            }
            points.lines.push_back(row.line);
        }
    }
    points.warnings = warnings_of(sheet, sheet.rows.size() > points.lines.size());
    if (const auto warning = order_by_header(sheet, names)) points.warnings.push_back(*warning);
    points.coordinates = {std::ssize(points.lines), dimensions, std::move(sheet.numbers)};
    return points;
}

}  // namespace rookery
