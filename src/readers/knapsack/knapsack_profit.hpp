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

/// `header` has a name for each of an item's numbers, or is empty. `capacities` has NaN for an empty cell,
/// and is one short if its row leaves a cell out. Throws InputError if the two plainly disagree. Messages
/// begin with `place`, and call each number's column by its index in `columns_in_file`.
ProfitColumn find_profit_column(const std::vector<std::string>& header, const std::vector<double>& capacities,
                                const std::vector<std::size_t>& columns_in_file, const std::string& place);

}  // namespace rookery
