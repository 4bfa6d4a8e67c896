#include "src/readers/coordinate_files.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "kernels/core/error.hpp"
#include "src/readers/number_sheet.hpp"
#include "src/readers/text.hpp"

namespace rookery {
namespace {

/// `one_a_line` says whether a file of so many lines like 1,5 is meant as one number on each.
NumberSheet read_sheet(const std::filesystem::path& path,
                       const std::function<bool(Index lines)>& one_a_line) {
    const std::string text = read_text(path);
    NumberSheet sheet = parse_number_sheet(text, path.string());
    if (sheet.may_be_decimal_commas && one_a_line(std::ssize(sheet.rows))) {
        return parse_number_sheet(text, path.string(), ';');
    }
    return sheet;
}

void require_finite(const NumberSheet& sheet, std::size_t count) {
    for (const NumberSheet::Row& row : sheet.rows) {
        for (std::size_t column = 0; column < row.filled && row.first + column < count; ++column) {
            if (std::isfinite(sheet[row][column])) continue;
            throw InputError(fmt::format("{}:{}: column {} is empty or not a finite number", sheet.name,
                                         row.line, column + 1));
        }
    }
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

CoordinateFile read_coordinates(const std::filesystem::path& path, Index count, Surplus surplus) {
    NumberSheet sheet = read_sheet(path, [&](Index lines) { return lines >= count; });
    if (std::ssize(sheet.rows) >= count) drop_row_numbers(sheet);
    const NumberSheet::Row& first = sheet.rows.front();
    if (sheet.rows.size() > 1 && first.filled > 1 && sheet.header.size() == first.filled &&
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
    require_finite(sheet, static_cast<std::size_t>(count));
    std::optional<std::string> doubt;
    if (found > count && sheet.numbers[0] == 0 && (sheet.rows.size() > 1 && counts_up(sheet[first]))) {
        doubt = fmt::format("{}:{} is read as numbers; if it is a header that numbers the columns, remove it",
                            sheet.name, first.line);
    }
    sheet.numbers.resize(static_cast<std::size_t>(count));
    return {std::move(sheet.numbers), doubt};
}

Points read_points(const std::filesystem::path& path, Index dimensions) {
    NumberSheet sheet = read_sheet(
        path, [&](Index lines) { return dimensions == 1 || (dimensions > 2 && lines == dimensions); });
    require_finite(sheet, sheet.numbers.size());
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
    points.coordinates = {std::ssize(points.lines), dimensions, std::move(sheet.numbers)};
    return points;
}

}  // namespace rookery
