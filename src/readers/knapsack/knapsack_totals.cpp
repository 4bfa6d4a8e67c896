#include "src/readers/knapsack/knapsack_totals.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <array>
#include <cctype>
#include <cmath>
#include <optional>

#include "src/readers/text.hpp"

namespace rookery {
namespace {

enum class TotalName { no, partly, wholly };
enum class SumMatch { none, rounded, exact };

/// "Grand total:" is wholly a total's name. "Kitchen total" and "Total Gym" are so only in part.
TotalName total_name_of(const std::string& name) {
    std::string letters = lowered(name);
    std::ranges::replace_if(
        letters, [](unsigned char c) { return std::isalpha(c) == 0 && c < 0x80; }, '\n');
    bool has_total = false;
    bool has_other = false;
    for (const std::string& word : split_lines(letters)) {
        const bool is_total = word.starts_with("total") || word.starts_with("subtotal") || word == "sum";
        has_total |= is_total;
        has_other |= !is_total && !word.empty() && word != "sub" && word != "grand";
    }
    return !has_total ? TotalName::no : has_other ? TotalName::partly : TotalName::wholly;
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

    /// A total may leave some of its cells empty.
    SumMatch match(const ItemRow& row, TotalName name) const {
        if (rows < (name == TotalName::no ? 2 : 1) || row.numbers.size() > columns.size())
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

struct TotalSigns {
    TotalName name;
    SumMatch match = SumMatch::none;

    bool is_total() const {
        return name == TotalName::wholly ? match != SumMatch::none
                                         : name == TotalName::partly && match == SumMatch::exact;
    }

    bool may_be_total() const { return name == TotalName::wholly || match != SumMatch::none; }
};

/// Compares each row with the items before it, both all of them and those since the last total.
void match_running_sums(const std::vector<ItemRow>& rows, std::vector<TotalSigns>& signs, bool upward) {
    RowSum all;
    RowSum group;
    for (std::size_t step = 0; step < rows.size(); ++step) {
        const std::size_t k = upward ? rows.size() - 1 - step : step;
        TotalSigns& sign = signs[k];
        sign.match = std::max({sign.match, all.match(rows[k], sign.name), group.match(rows[k], sign.name)});
        if (sign.may_be_total()) {
            group = {};
            continue;
        }
        all.add(rows[k]);
        group.add(rows[k]);
    }
}

}  // namespace

bool mentions_total(const std::string& name) { return total_name_of(name) != TotalName::no; }

std::vector<std::string> remove_totals(std::vector<ItemRow>& rows, const ItemRow& capacities,
                                       const std::string& file) {
    RowSum all;
    for (const ItemRow& row : rows) all.add(row);
    std::vector<TotalSigns> signs;
    for (const ItemRow& row : rows) {
        const TotalName name = total_name_of(row.name);
        RowSum others = all;
        others.add(row, -1);
        const SumMatch of_items = others.match(row, name);
        others.add(capacities);  // The sum of a whole column takes its capacity in too.
        signs.push_back(
            {name, name == TotalName::no ? of_items : std::max(of_items, others.match(row, name))});
    }
    for (const bool upward : {false, true}) match_running_sums(rows, signs, upward);

    std::vector<ItemRow> items;
    std::array<std::vector<std::string>, 2> doubtful;  // Those that are kept, and those that are not.
    for (std::size_t k = 0; k < rows.size(); ++k) {
        const TotalSigns& sign = signs[k];
        const bool is_plain = sign.name == TotalName::wholly && sign.match == SumMatch::exact;
        if (sign.may_be_total() && !is_plain)
            doubtful[sign.is_total() ? 1 : 0].push_back(
                fmt::format("{} on line {}", in_quotes(rows[k].name), rows[k].line));
        if (!sign.is_total()) items.push_back(std::move(rows[k]));
    }
    rows = std::move(items);

    std::vector<std::string> warnings;
    if (!doubtful[0].empty()) {
        warnings.push_back(fmt::format(
            "{}: these rows may be sums of others, but are kept as items; remove any that is no item: {}",
            file, fmt::join(doubtful[0], ", ")));
    }
    if (!doubtful[1].empty()) {
        warnings.push_back(
            fmt::format("{}: these rows are sums of others, and are left out; rename any that is an item: {}",
                        file, fmt::join(doubtful[1], ", ")));
    }
    return warnings;
}

}  // namespace rookery
