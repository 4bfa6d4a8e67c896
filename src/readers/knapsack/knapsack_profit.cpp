#include "src/readers/knapsack/knapsack_profit.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "kernels/core/error.hpp"
#include "src/readers/text.hpp"

namespace rookery {
namespace {

constexpr std::string_view columns_advice = "list the name, the profit and the weights in problem.columns";

bool begins_with_any(std::string_view cell, std::initializer_list<std::string_view> words) {
    return std::ranges::any_of(words, [lower = lowered(cell)](auto word) { return lower.starts_with(word); });
}

bool names_weight(std::string_view cell) { return begins_with_any(cell, {"weight", "mass"}); }

}  // namespace

bool names_profit(std::string_view header_cell) {
    return begins_with_any(header_cell, {"profit", "value", "npv", "benefit"});
}

ProfitColumn find_profit_column(const ProfitEvidence& sheet, const std::string& place) {
    const std::size_t width = sheet.width;
    const std::vector<std::string>& header = sheet.header;
    std::vector<double> capacities = sheet.capacities;
    const auto is_empty = [](double x) { return std::isnan(x); };
    if (capacities.size() == width && capacities[0] == 0 && std::ranges::none_of(capacities, is_empty))
        capacities[0] = std::nan("");  // A 0 may stand in the place of the first column's empty cell.
    const auto gap =
        static_cast<std::size_t>(std::ranges::find_if(capacities, is_empty) - capacities.begin());
    const bool has_inner_gap = gap < capacities.size();
    // Such a row either leaves the profit's cell out, or has that cell at its end.
    const bool is_one_short = capacities.size() + 1 == width && !has_inner_gap;
    if (capacities.size() != width && !is_one_short) {
        throw InputError(fmt::format("{}: the row named capacity must have one for each of the {} budgets",
                                     place, width - 1));
    }
    if (sheet.profit_is_first) {
        if (!is_one_short) capacities.erase(capacities.begin());
        return {0, capacities, std::nullopt};
    }
    const auto named = static_cast<std::size_t>(std::ranges::find_if(header, names_profit) - header.begin());
    const bool is_named = named < header.size();
    const auto label = [&](std::size_t k) {
        return fmt::format("column {}{}", k + 1, header.empty() ? "" : " " + in_quotes(header[k]));
    };

    std::size_t column = 0;
    std::string doubt;
    if (has_inner_gap) {
        column = gap;
        if (!header.empty() && !names_profit(header[gap]) && (is_named || names_weight(header[gap]))) {
            doubt = "the header does not agree with the capacities";
            if (is_named && (names_weight(header[gap]) || lowered(header[named]) == "profit")) {
                throw InputError(
                    fmt::format("{}: {} has a capacity, and {} has none; move the capacity, or {}", place,
                                label(named), label(gap), columns_advice));
            }
        }
    } else if (is_named) {
        column = named;
        // A longer name, such as "value at risk", may be that of a budget.
        if (named > 0 && header[named].find(' ') != std::string::npos && !names_weight(header[0]))
            doubt = "it is not the first column of numbers";
    } else if ((is_one_short && sheet.capacities_fill_row) || (!header.empty() && names_weight(header[0]))) {
        column = width - 1;
        doubt = "no column is named profit or value";
    } else if (is_one_short && !header.empty()) {
        doubt = "no column is named profit or value";
    }
    if (!is_one_short) {
        const double unused = capacities[column];
        if (!std::isnan(unused) && unused != 0) doubt = fmt::format("the capacity {} is not used", unused);
        capacities.erase(capacities.begin() + static_cast<std::ptrdiff_t>(column));
    }
    if (doubt.empty()) return {column, capacities, std::nullopt};
    return {column, capacities,
            fmt::format("{}: {} is read as the profit (columns count from 0), though {}; to settle it, {}",
                        place, label(column), doubt, columns_advice)};
}

}  // namespace rookery
