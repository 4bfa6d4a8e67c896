// What a planner's sheet may hold beside plain numbers: sums of money, and the columns least, most and group.
#pragma once

#include "src/readers/knapsack/item_row.hpp"
#include "src/readers/knapsack/knapsack_listing.hpp"
#include "src/readers/table/cell_reader.hpp"

namespace rookery {

bool names_capacities(std::string_view label);
bool names_rule(std::string_view header_cell);

/// The places in the file of the columns that hold rules, and so are neither profits nor weights.
struct RuleColumns {
    std::optional<std::size_t> least;
    std::optional<std::size_t> most;
    std::optional<std::size_t> group;

    bool holds(std::size_t column) const { return column == least || column == most || column == group; }
    bool any() const { return least || most || group; }

    std::size_t count_before(std::size_t end) const {
        return (least.value_or(end) < end ? 1 : 0) + (most.value_or(end) < end ? 1 : 0) +
               (group.value_or(end) < end ? 1 : 0);
    }

    ItemRule read(const Records& record, CellReader& reader) const;
};

struct SheetExtras {
    char separator;
    TableOptions options;  ///< If the sheet has money, these take it, and have its decimal mark.
    RuleColumns rules = {};
};

/// Returns nothing if the sheet has no row of capacities. Throws InputError if a number is ambiguous.
std::optional<SheetExtras> find_sheet_extras(std::string_view text, const std::string& file,
                                             const TableOptions& options);

/// Fills in the listing's rules and the names of its groups.
void list_rules(const std::vector<ItemRow>& items, const TableOptions& options, const std::string& file,
                KnapsackListing& listing);

}  // namespace rookery
