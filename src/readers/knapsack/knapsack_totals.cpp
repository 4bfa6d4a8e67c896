#include "src/readers/knapsack/knapsack_totals.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <array>
#include <cctype>
#include <cmath>

#include "src/readers/text.hpp"

namespace rookery {
namespace {

enum class SumMatch { none, rounded, exact };

/// Whether the name is that of a total and nothing more, apart from digits and punctuation.
bool is_only_named_total(const std::string& name) {
    constexpr std::array names{"total", "totals", "subtotal", "subtotals", "grandtotal", "sum"};
    std::string letters = lowered(name);
    std::erase_if(letters, [](unsigned char c) { return std::isalpha(c) == 0 && c < 0x80; });
    return std::ranges::count(names, letters) > 0;
}

/// How far rounding to its last decimal place, or to three digits, may have moved a number.
double rounding_of(double number) {
    double place = 1;
    while (place > 1e-9 && std::abs(std::remainder(number, place)) > 1e-6 * place) place /= 10;
    return std::max(place / 2, 0.005 * std::abs(number));
}

struct RowSum {
    std::vector<double> columns;
    std::ptrdiff_t rows = 0;

    void add(const ItemRow& row, int sign = 1) {
        columns.resize(std::max(columns.size(), row.numbers.size()));
        for (std::size_t c = 0; c < row.numbers.size(); ++c)
            columns[c] += std::isfinite(row.numbers[c]) ? sign * row.numbers[c] : 0;
        rows += sign;
    }

    /// A total may leave some of its cells empty. Two equal items are common, so only a row that is named
    /// like a total can be the sum of one row.
    SumMatch match(const ItemRow& row) const {
        if (rows < (is_named_like_total(row.name) ? 1 : 2) || row.numbers.size() > columns.size())
            return SumMatch::none;
        std::optional<SumMatch> worst;
        for (std::size_t c = 0; c < row.numbers.size(); ++c) {
            if (std::isnan(row.numbers[c])) continue;
            const double gap = std::abs(row.numbers[c] - columns[c]);
            if (std::isinf(gap) || gap > rounding_of(row.numbers[c])) return SumMatch::none;
            worst = gap > 1e-9 * std::abs(columns[c]) ? SumMatch::rounded : worst.value_or(SumMatch::exact);
        }
        return worst.value_or(SumMatch::none);
    }
};

/// Compares each row with the items above it, and then with those below it. It takes both all of those and
/// the ones as far as the nearest total.
std::vector<SumMatch> match_running_sums(const std::vector<ItemRow>& rows) {
    std::vector<SumMatch> matches(rows.size(), SumMatch::none);
    for (const bool upward : {false, true}) {
        RowSum all;
        RowSum group;
        for (std::size_t step = 0; step < rows.size(); ++step) {
            const std::size_t k = upward ? rows.size() - 1 - step : step;
            matches[k] = std::max({matches[k], all.match(rows[k]), group.match(rows[k])});
            if (matches[k] != SumMatch::none || is_only_named_total(rows[k].name)) {
                group = {};
            } else {
                all.add(rows[k]);
                group.add(rows[k]);
            }
        }
    }
    return matches;
}

}  // namespace

bool is_named_like_total(const std::string& name) {
    const std::string lower = lowered(name);
    return lower.find("total") != std::string::npos || is_only_named_total(name);
}

std::optional<std::string> remove_totals(std::vector<ItemRow>& rows, const std::string& file) {
    const std::vector<SumMatch> running = match_running_sums(rows);
    RowSum all;
    for (const ItemRow& row : rows) all.add(row);
    std::vector<ItemRow> items;
    std::vector<std::string> doubtful;
    for (std::size_t k = 0; k < rows.size(); ++k) {
        ItemRow& row = rows[k];
        RowSum others = all;
        others.add(row, -1);
        const SumMatch of_others = others.match(row);
        const SumMatch of_any = std::max(of_others, running[k]);
        // A longer name, such as "Total cost", may be an item's, so it takes the sum of the whole sheet.
        const bool has_plain_name = is_only_named_total(row.name);
        const bool is_total = has_plain_name
                                  ? of_any != SumMatch::none
                                  : lowered(row.name).starts_with("total") && of_others == SumMatch::exact;
        if (of_any != (has_plain_name ? SumMatch::exact : SumMatch::none)) {
            doubtful.push_back(fmt::format("{} on line {} is {}", in_quotes(row.name), row.line,
                                           is_total ? "left out" : "kept as an item"));
        }
        if (!is_total) items.push_back(std::move(row));
    }
    rows = std::move(items);
    if (doubtful.empty()) return std::nullopt;
    return fmt::format(
        "{}: some rows may be either items or sums of others; remove any sum, and rename any item that is "
        "left out: {}",
        file, fmt::join(doubtful, ", "));
}

}  // namespace rookery
