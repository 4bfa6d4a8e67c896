#include "src/readers/table/coordinate_files.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <set>

#include "kernels/core/error.hpp"
#include "src/readers/table/named_points.hpp"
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

/// Puts each row in the order of the coordinates, if the header has all their names. Returns a warning if it
/// has only some, and those in other places.
std::optional<std::string> order_by_header(NumberSheet& sheet, std::string_view text,
                                           const std::vector<std::string>& names) {
    const auto is_point = [&](const SheetRow& row) { return row.filled == names.size(); };
    if (!std::ranges::all_of(sheet.rows, is_point)) return std::nullopt;
    const ChosenColumns chosen = find_columns(through_line(text, sheet.rows.front().line), sheet.separator,
                                              {.columns = {names.begin(), names.end()}});
    if (chosen.names_found == 0 || chosen.header->filled() != names.size() ||
        chosen.header->line() == sheet.rows.front().line) {
        return std::nullopt;
    }
    const std::vector<std::size_t>& columns = chosen.indices;
    std::size_t moved = 0;
    while (moved < names.size() && (columns[moved] == moved || columns[moved] >= names.size())) ++moved;
    if (moved == names.size()) return std::nullopt;
    if (chosen.names_found < names.size() || std::set(columns.begin(), columns.end()).size() < names.size()) {
        return fmt::format(
            "{}: the header has {} in another place than coordinate {}, but lacks other names of the "
            "coordinates, so the columns are read in the order that they have; make the names agree",
            sheet.name, in_quotes(names[moved]), moved);
    }
    std::vector<double> ordered;
    for (const SheetRow& row : sheet.rows) {
        for (const std::size_t column : columns) ordered.push_back(sheet[row][column]);
    }
    sheet.numbers = std::move(ordered);
    return std::nullopt;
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
    if (const auto warning = order_by_header(sheet, text, names)) warnings.push_back(*warning);
    sheet.numbers.resize(needed);
    return {std::move(sheet.numbers), std::move(warnings)};
}

Points read_points(const std::filesystem::path& path, Index dimensions, const std::vector<std::string>& names,
                   const WordLists& words, const std::vector<std::string>& default_names) {
    const std::string text = read_text(path);
    if (auto points = parse_named_points(text, path.string(), names.empty() ? default_names : names, words))
        return std::move(*points);
    const char* advice =
        words.empty() ? ""
                      : "a word must be one of its coordinate's choices, under a header of all the names";
    NumberSheet sheet = read_sheet(
        text, path.string(), {.advice_on_text = advice},
        [&](Index lines) { return dimensions == 1 || (dimensions > 2 && lines == dimensions); },
        [](const NumberSheet& part) { require_finite(part, part.rows.back(), part.numbers.size()); });
    Points points;
    if (std::ssize(sheet.numbers) == dimensions) {
        points.lines = {sheet.rows.front().line};
    } else {
        for (const SheetRow& row : sheet.rows) {
            if (std::ssize(sheet[row]) != dimensions) {
                throw InputError(
                    fmt::format("{}:{}: the row has {} numbers and the file {}, but problem.dimensions = {}",
                                sheet.name, row.line, row.filled, sheet.numbers.size(), dimensions));
            }
            points.lines.push_back(row.line);
        }
    }
    points.warnings = warnings_of(sheet, sheet.rows.size() > points.lines.size());
    if (const auto warning = order_by_header(sheet, text, names)) points.warnings.push_back(*warning);
    points.coordinates = {std::ssize(points.lines), dimensions, std::move(sheet.numbers)};
    return points;
}

}  // namespace rookery
