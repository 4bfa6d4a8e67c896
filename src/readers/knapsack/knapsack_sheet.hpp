// A knapsack from a spreadsheet: rows of name, profit and a weight for each budget, and a row named capacity.
#pragma once

#include <string_view>

#include "src/readers/knapsack/knapsack_listing.hpp"
#include "src/readers/table/table_options.hpp"

namespace rookery {

inline constexpr std::string_view knapsack_sheet_form =
    "a spreadsheet's columns are name, profit and a weight for each budget, unless problem.columns lists "
    "them in that order, and a row named capacity holds the budgets";

/// Whether there is a row named capacity, or most rows are a name and numbers.
bool looks_like_knapsack_sheet(std::string_view text);

KnapsackListing parse_knapsack_sheet(std::string_view text, const std::string& name,
                                     const TableOptions& options);

}  // namespace rookery
