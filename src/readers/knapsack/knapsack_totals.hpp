// Finds the rows of a knapsack's sheet that sum other rows, and so are not items.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "src/readers/knapsack/item_row.hpp"

namespace rookery {

/// Whether the name is like that of a total, as "Sum", "Kitchen total" and "Total Gym" are.
bool is_named_like_total(const std::string& name);

/// Removes each row that is named like a total and is the sum of other rows. Returns a warning, which
/// begins with `file`, if any row may be either a total or an item.
std::optional<std::string> remove_totals(std::vector<ItemRow>& rows, const std::string& file);

}  // namespace rookery
