#include "src/readers/knapsack/sheet_money.hpp"

#include <fmt/format.h>

#include <cmath>
#include <map>

#include "kernels/core/error.hpp"
#include "src/readers/text.hpp"

namespace rookery {
namespace {

/// What some cells say of the decimal mark.
struct MarkEvidence {
    bool needs_point = false;
    bool needs_comma = false;
    std::optional<std::pair<std::size_t, std::string>> doubtful;  ///< A line, and a cell with two readings.

    void add(std::string_view cell, std::size_t line, bool may_be_either) {
        const auto by_point = parse_cell(cell, {.decimal = '.', .takes_money = true});
        const auto by_comma = parse_cell(cell, {.decimal = ',', .takes_money = true});
        needs_point |= by_point && !by_comma;
        needs_comma |= by_comma && !by_point;
        if (!doubtful && may_be_either && by_point && by_comma && std::isfinite(*by_point) &&
            by_point != by_comma)
            doubtful = {line, std::string(cell)};
    }

    void require_settled(const std::string& file, const TableOptions& options) const {
        if (!doubtful || needs_point || needs_comma) return;
        throw InputError(doubt_of_mark(file, doubtful->first, doubtful->second) + "; " +
                         decimal_advice(options));
    }
};

/// Returns the sign of currency of each column that has one. Two in one column cannot be added up.
std::map<std::size_t, std::string> currencies_in(const SheetCells& sheet, const RuleColumns& rules,
                                                 const std::string& file) {
    std::map<std::size_t, std::string> signs;
    sheet.each_cell(rules, [&](const Records& record, std::size_t column) {
        const std::string_view cell = record.cells()[column];
        const auto amount = without_currency(cell);
        if (!amount || amount->empty() ||
            !(parse_cell(*amount, {.decimal = '.'}) || parse_cell(*amount, {.decimal = ','})))
            return;
        std::string sign(cell);
        std::erase_if(sign, [](unsigned char c) { return c != '$' && c < 0x80; });
        sign = std::string(trimmed(sign));
        if (const auto known = signs.try_emplace(column, sign).first; known->second != sign) {
            throw InputError(fmt::format("{}:{}: {} is in a column of {}; convert it to that currency", file,
                                         record.line(), in_quotes(cell), known->second));
        }
    });
    return signs;
}

}  // namespace

void take_money(const SheetCells& sheet, const std::string& file, SheetExtras& extras) {
    const auto signs = currencies_in(sheet, extras.rules, file);
    extras.options.takes_money = !signs.empty();
    if (signs.empty() || extras.options.decimal) return;
    const bool has_euros = std::ranges::any_of(signs, [](const auto& sign) { return sign.second == "€"; });
    // Decimal commas come with semicolons, and with euros unless commas part the cells.
    const bool may_have_commas = extras.separator == ';' || (has_euros && extras.separator != ',');
    MarkEvidence all;
    sheet.each_cell(extras.rules, [&](const Records& record, std::size_t column) {
        all.add(record.cells()[column], record.line(), may_have_commas);
    });
    all.require_settled(file, extras.options);
    const char mark = all.needs_comma && !all.needs_point ? ',' : '.';
    extras.options.decimal = mark;

    // Money seldom has three decimals, so only other money can show that it has them here.
    MarkEvidence money;
    sheet.each_cell(extras.rules, [&](const Records& record, std::size_t column) {
        const std::string_view cell = record.cells()[column];
        if (!without_currency(cell)) return;
        money.add(cell, record.line(),
                  (may_have_commas || has_euros || mark == ',') && cell.find(mark) < cell.size());
    });
    money.require_settled(file, extras.options);
}

}  // namespace rookery
