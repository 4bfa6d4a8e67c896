// Tells which column of a knapsack's sheet holds the profits, from its header and its row of capacities.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace rookery {

/// The column counts among an item's numbers, so the column of the items' names is left out.
struct ProfitColumn {
    std::size_t column = 0;
    std::optional<std::string> warning = {};
};

bool names_profit(std::string_view header_cell);

/// `header` has a name for each of an item's `width` numbers, or is empty. `capacities` has NaN for an empty
/// cell, and is one short if its row leaves a cell out. Throws InputError if the two plainly disagree.
/// Messages begin with `place`.
ProfitColumn find_profit_column(const std::vector<std::string>& header, const std::vector<double>& capacities,
                                std::size_t width, const std::string& place);

}  // namespace rookery
