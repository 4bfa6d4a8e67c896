#include "src/readers/knapsack/knapsack_profit.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "kernels/core/error.hpp"
#include "src/readers/text.hpp"

namespace rookery {
namespace {

bool begins_with_any(std::string_view cell, std::initializer_list<std::string_view> words) {
    return std::ranges::any_of(words, [lower = lowered(cell)](auto word) { return lower.starts_with(word); });
}

}  // namespace

bool names_profit(std::string_view header_cell) {
    return begins_with_any(header_cell, {"profit", "value", "npv", "benefit"});
}

ProfitColumn find_profit_column(const std::vector<std::string>& header, const std::vector<double>& capacities,
                                const std::vector<std::size_t>& columns_in_file, const std::string& place) {
    const std::size_t width = columns_in_file.size();
    const auto name = [&](std::size_t k) { return k < header.size() ? header[k] : ""; };
    const auto label = [&](std::size_t k) { return column_label(columns_in_file[k], name(k)); };
    const auto names_weight = [&](std::size_t k) { return begins_with_any(name(k), {"weight", "mass"}); };
    constexpr std::string_view advice = "list the name, the profit and the weights in problem.columns";

    // Each of these is `width` if it points to no column.
    std::size_t named = 0;
    while (named < width && !names_profit(name(named))) ++named;
    std::size_t empty = 0;
    while (empty < width && !(empty < capacities.size() && std::isnan(capacities[empty]))) ++empty;
    if (empty == width && capacities.size() == width && capacities[0] == 0) empty = 0;

    // A spreadsheet pads a short row with empty cells, so an empty last cell counts for less than a name.
    const std::size_t column = empty + 1 < width                  ? empty
                               : named < width                    ? named
                               : empty < width || names_weight(0) ? width - 1
                                                                  : 0;
    if (named < width && !names_profit(name(column)) &&
        (names_weight(column) || lowered(name(named)) == "profit")) {
        throw InputError(fmt::format("{}: {} has a capacity, and {} has none; move the capacity, or {}",
                                     place, label(named), label(column), advice));
    }
    // A longer name, such as "value at risk", may be that of a budget.
    const bool is_sure_by_name =
        names_profit(name(column)) &&
        (column == 0 || column == empty || names_weight(0) || name(column).find(' ') == std::string::npos);
    const bool is_sure_by_place =
        named == width && !names_weight(column) && (empty + 1 < width || (column == 0 && header.empty()));
    const bool drops_capacity = empty == width && capacities.size() == width && capacities[column] != 0;
    if ((is_sure_by_name || is_sure_by_place) && !drops_capacity) return {column};
    return {column, fmt::format("{}: {} is read as the profit (columns count from 0), but the header and the "
                                "capacities leave that in doubt; to settle it, {}",
                                place, label(column), advice)};
}

}  // namespace rookery
