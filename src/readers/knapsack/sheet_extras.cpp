#include "src/readers/knapsack/sheet_extras.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <map>

#include "kernels/core/error.hpp"
#include "src/readers/knapsack/knapsack_profit.hpp"
#include "src/readers/knapsack/sheet_money.hpp"
#include "src/readers/table/column_choice.hpp"
#include "src/readers/text.hpp"

namespace rookery {
namespace {

/// Returns whether a cell of a rule's column is blank, or holds what people write in place of a blank.
bool says_nothing(std::string_view cell, const TableOptions& options) {
    constexpr std::array<std::string_view, 5> words{"-", "--", "–", "—", "none"};
    return has_no_value(cell, options) || std::ranges::count(words, lowered(cell)) > 0;
}

/// A column with such a name stays a budget if it has a capacity.
RuleColumns rule_columns_in(const Records& header, const Records& capacities, const SheetCells& sheet,
                            const TableOptions& options) {
    RuleColumns rules;
    for (std::size_t column = 0; column < header.cells().size(); ++column) {
        if (!sheet.is_read(column) || !says_nothing(capacities.cell(column), options)) continue;
        const std::string name = lowered(header.cells()[column]);
        for (const auto& [word, place] : {std::pair("least", &rules.least), std::pair("most", &rules.most),
                                          std::pair("group", &rules.group)}) {
            if (name == word && !*place) *place = column;
        }
    }
    return rules;
}

/// An unquoted 1,200 is two cells, and would shift the rest of its row in silence if that ends in a blank.
/// `named` counts the cells of the header, if that is known, and `usual` those that any row may have.
void refuse_split_number(const Records& record, std::size_t named, std::size_t usual,
                         const std::string& file) {
    const auto& cells = record.cells();
    const auto digits = [](std::string_view cell) {
        return std::min(cell.find_first_not_of("0123456789"), cell.size());
    };
    const auto split = std::ranges::adjacent_find(cells, [&](std::string_view lead, std::string_view next) {
        const auto amount = without_currency(lead);
        const std::string number = amount.value_or(std::string(lead));
        if (number.empty() || number.size() > 3 || digits(number) < number.size() || digits(next) != 3)
            return false;
        return amount ? cells.size() > named || next.starts_with('0') : cells.size() > usual;
    });
    if (record.separator() != ',' || split == cells.end()) return;
    throw InputError(
        fmt::format("{}:{}: the row has too many cells; if {},{} is one number, put it in quotes", file,
                    record.line(), *split, split[1]));
}

}  // namespace

bool names_rule(std::string_view header_cell) {
    const std::string name = lowered(header_cell);
    return name == "least" || name == "most" || name == "group";
}

bool names_capacities(std::string_view label) {
    return label.size() <= 10 && (lowered(label) == "capacity" || lowered(label) == "capacities");
}

ItemRule RuleColumns::read(const Records& record, CellReader& reader) const {
    const auto number = [&](std::optional<std::size_t> column, double if_blank) {
        return column && !record.cell(*column).empty() ? reader.read(record, *column) : if_blank;
    };
    const double fewest = number(least, 0);
    return {fewest, number(most, std::max(fewest, 1.0)), group ? cell_as_name(record.cell(*group)) : ""};
}

std::optional<SheetExtras> find_sheet_extras(std::string_view text, const std::string& file,
                                             const TableOptions& options) {
    for (const char separator : separators) {
        const ChosenColumns columns = find_columns(text, separator, options);
        if (columns.fault) continue;
        SheetCells sheet{Records(text, separator, true), columns.indices};
        sheet.before_first.skip_to(options.lines.first);
        const auto capacities = sheet.first_where([&](const Records& record) {
            return names_capacities(record.cell(sheet.name_column())) && record.filled() > 1;
        });
        if (!capacities) continue;
        SheetExtras extras{separator, options};
        auto header = sheet.first_where([&](const Records& record) {
            return record.filled() > 3 && rule_columns_in(record, *capacities, sheet, options).any();
        });
        if (header) {
            extras.rules = rule_columns_in(*header, *capacities, sheet, options);
        } else {
            header = sheet.first_where([](const Records& record) {
                return record.filled() > 2 && std::ranges::any_of(record.cells(), names_profit);
            });
        }
        if (extras.rules.group) sheet.before_first.expect_numbers_in({sheet.name_column()});
        // A row of capacities may lack the cell of the profit.
        const std::size_t usual =
            capacities->cells().size() + (header || capacities->cell(1).empty() ? 0 : 1);
        const std::size_t named = header ? header->cells().size() : usual;
        for (Records record = sheet.before_first; record.next();)
            refuse_split_number(record, named, std::max(named, usual), file);
        take_money(sheet, file, extras);
        return extras;
    }
    return std::nullopt;
}

void list_rules(const std::vector<ItemRow>& items, const TableOptions& options, const std::string& file,
                KnapsackListing& listing) {
    // R writes NA for a blank, but a planner may mean North America.
    const auto in_doubt = std::ranges::find(items, "NA", [](const ItemRow& item) { return item.rule.group; });
    if (in_doubt != items.end()) {
        listing.warnings.push_back(
            fmt::format("{}:{}: NA is read as no group; if it is one, rename it", file, in_doubt->line));
    }
    std::map<std::string, std::size_t> places;
    listing.rules = {std::ssize(items), 3, {}};
    for (const ItemRow& item : items) {
        const auto& [fewest, most, group] = item.rule;
        double place = -1;
        if (!says_nothing(group, options)) {
            const auto [known, is_new] = places.try_emplace(lowered(group), places.size());
            if (is_new) listing.group_names.push_back(group);
            place = static_cast<double>(known->second);
        }
        listing.rules.cells.insert(listing.rules.cells.end(), {fewest, most, place});
    }
}

}  // namespace rookery
