// Finds the rows of a knapsack's sheet that sum other rows, and so are no items.
#pragma once

#include <string>
#include <vector>

namespace rookery {

struct ItemRow {
    std::size_t line;
    std::string name;
    std::vector<double> numbers;  ///< NaN where a cell is empty.
};

/// Whether the name has a word such as total or subtotal in it.
bool mentions_total(const std::string& name);

/// Removes the rows that are named as totals and add up. Returns warnings about the rows that may be either a
/// total or an item. `file` is for those.
std::vector<std::string> remove_totals(std::vector<ItemRow>& rows, const ItemRow& capacities,
                                       const std::string& file);

}  // namespace rookery
