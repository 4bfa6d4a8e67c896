// Tells which column of a knapsack's sheet holds the profits, from its header and its row of capacities.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace rookery {

/// Each list leaves out the column of the items' names.
struct ProfitEvidence {
    std::vector<std::string> header;  ///< Empty if there is none.
    std::vector<double> capacities;   ///< Up to the last cell that is filled, with NaN for an empty one.
    std::size_t width;                ///< The count of an item's numbers.
    bool capacities_fill_row;         ///< Whether their row has as many cells as an item's, with empty ones.
    bool profit_is_first;             ///< Whether the user has said so, by choosing the columns.
};

struct ProfitColumn {
    std::size_t column;              ///< Among an item's numbers.
    std::vector<double> capacities;  ///< One for each of the other columns.
    std::optional<std::string> warning;
};

bool names_profit(std::string_view header_cell);

/// Throws InputError if the header and the capacities plainly disagree. Messages begin with `place`.
ProfitColumn find_profit_column(const ProfitEvidence& sheet, const std::string& place);

}  // namespace rookery
