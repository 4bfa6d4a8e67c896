#include "src/store/csv_table.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <cmath>

#include "src/readers/table/records.hpp"
#include "src/readers/text.hpp"

namespace rookery {
namespace {

std::string csv_cell(std::string_view cell) {
    if (cell.find_first_not_of("0123456789.e+-") == std::string_view::npos &&
        (cell.empty() || parse_number(cell)))
        return std::string(cell);
    std::size_t kept = std::min<std::size_t>(cell.size(), 1000);
    // The cut must not fall inside a UTF-8 character.
    while (kept > 0 && kept < cell.size() && continues_a_character(cell[kept])) --kept;
    std::string text = marked_as_text(on_one_line(cell.substr(0, kept)));
    if (kept < cell.size()) text += "...";
    if (text.find_first_of(" ,;\"#") == std::string::npos) return text;
    std::string quoted = "\"";
    for (const char c : text) quoted.append(c == '"' ? 2 : 1, c);
    return quoted + '"';
}

}  // namespace

std::string csv_line(const Cells& cells) {
    Cells safe(cells.size());
    std::ranges::transform(cells, safe.begin(), csv_cell);
    return fmt::format("{}\n", fmt::join(safe, ","));
}

Cells cells_in(const std::string& line) {
    Cells cells;
    if (Records record(line, ','); record.next())
        std::ranges::transform(record.cells(), std::back_inserter(cells), unescaped);
    return cells;
}

std::string CsvTable::csv() const {
    std::string text = csv_line(header);
    for (const Cells& row : rows) text += csv_line(row);
    return text;
}

std::string cell_of(double number) { return std::isfinite(number) ? fmt::to_string(number) : ""; }

}  // namespace rookery
