#include "kernels/knapsack/quantities.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <utility>

namespace rookery::knapsack {
namespace {

/// With more, the sums over a group's lots could overflow.
constexpr Index most_alternatives = 1000;
constexpr Index most_weights_of_lots = 100'000'000;

class LotMaker {
  public:
    LotMaker(const Instance& stated, std::span<const QuantityRule> rules,
             std::span<const std::string> row_names, std::span<const std::string> group_names)
        : stated_(stated), rules_(rules), row_names_(row_names), group_names_(group_names) {
        made_.profit_unit = stated.profit_unit;
        made_.units = stated.units;
        made_.capacities = stated.capacities;
    }

    Instance make() && {
        take_required();
        std::map<Index, Index> rivals;
        for (Index row = 0; row < stated_.items(); ++row) {
            if (rule(row).group != QuantityRule::no_group && rule(row).least == 0 && range_of(row) > 0)
                ++rivals[rule(row).group];
        }
        std::map<Index, Index> constraint_of_group;
        for (const auto& [group, count] : rivals) {
            if (count > 1)
                constraint_of_group[group] = stated_.constraints() + std::ssize(constraint_of_group);
        }
        const Index constraints = stated_.constraints() + std::ssize(constraint_of_group);
        for (Index row = 0; row < stated_.items(); ++row) {
            add_lots(row, constraint_of_group.contains(rule(row).group));
            if (std::ssize(made_.lots) * constraints <= most_weights_of_lots) continue;
            throw InputError(fmt::format("its quantities and its {} groups would take over {} weights",
                                         constraint_of_group.size(), most_weights_of_lots));
        }
        // The search needs an item, even if there is nothing to decide.
        if (made_.lots.empty()) made_.lots.push_back({0, 0, false});

        made_.capacities.resize(static_cast<std::size_t>(constraints), 1);
        made_.units.resize(made_.capacities.size());
        for (const Lot& lot : made_.lots) {
            made_.profits.push_back(lot.count * stated_.profit(lot.row));
            for (const Index weight : stated_.weights_of(lot.row))
                made_.weights.push_back(lot.count * weight);
            for (const auto& [group, constraint] : constraint_of_group)
                made_.weights.push_back(lot.is_exclusive && group == rule(lot.row).group ? 1 : 0);
        }
        return std::move(made_);
    }

  private:
    const QuantityRule& rule(Index row) const { return rules_[static_cast<std::size_t>(row)]; }

    static std::string name_in(std::span<const std::string> names, Index k) {
        return names.empty() ? std::to_string(k) : '"' + names[static_cast<std::size_t>(k)] + '"';
    }

    void take_required() {
        for (Index row = 0; row < stated_.items(); ++row) {
            const auto [least, most, group] = rule(row);
            made_.required.push_back(least);
            made_.required_profit += least * stated_.profit(row);
            for (std::size_t c = 0; c < made_.capacities.size(); ++c)
                made_.capacities[c] -= least * stated_.weights_of(row)[c];
            if (least == 0 || group == QuantityRule::no_group) continue;
            if (const auto [earlier, is_first] = required_in_group_.emplace(group, row); !is_first) {
                throw Infeasibility(
                    fmt::format("the items {} and {} are both required, but the group {} allows only one",
                                name_in(row_names_, earlier->second), name_in(row_names_, row),
                                name_in(group_names_, group)));
            }
        }
        std::string overloads;
        for (std::size_t c = 0; c < made_.capacities.size(); ++c) {
            if (made_.capacities[c] >= 0) continue;
            overloads += fmt::format(
                "{} {} of the budget {}, whose capacity is {}", overloads.empty() ? "" : ", and",
                stated_.units[c].value_of(stated_.capacities[c] - made_.capacities[c]),
                name_in(stated_.budget_names, static_cast<Index>(c)), stated_.stated_capacities[c]);
        }
        if (!overloads.empty()) throw Infeasibility("the required items do not fit: they take" + overloads);
    }

    /// Returns how many more than the least may be worth taking.
    Index range_of(Index row) const {
        const auto [fewest, most, group] = rule(row);
        if (stated_.profit(row) <= 0 || (fewest == 0 && required_in_group_.contains(group))) return 0;
        return stated_.fitting(row, most - fewest, made_.capacities);
    }

    void add_lots(Index row, bool is_exclusive) {
        const Index range = range_of(row);
        if (is_exclusive && range > most_alternatives) {
            throw InputError(fmt::format("the item {} shares a group, so its `most` may be at most {}",
                                         name_in(row_names_, row), most_alternatives));
        }
        for (Index count = 1; is_exclusive && count <= range; ++count)
            made_.lots.push_back({row, count, true});
        for (Index sum = 0; !is_exclusive && sum < range; sum += made_.lots.back().count)
            made_.lots.push_back({row, least(sum + 1, range - sum), false});
    }

    const Instance& stated_;
    std::span<const QuantityRule> rules_;
    std::span<const std::string> row_names_;
    std::span<const std::string> group_names_;
    std::map<Index, Index> required_in_group_;
    Instance made_;
};

}  // namespace

Instance in_lots(const Instance& stated, std::span<const QuantityRule> rules,
                 std::span<const std::string> row_names, std::span<const std::string> group_names) {
    return LotMaker(stated, rules, row_names, group_names).make();
}

// Taking each lot that is not too large, from a row's last one back, makes up any quantity in its range.
Matrix selections_of(const Instance& instance, const Matrix& quantities) {
    Matrix selections{quantities.rows, instance.items(), {}};
    selections.cells.resize(static_cast<std::size_t>(selections.rows * selections.columns));
    for (Index point = 0; point < quantities.rows; ++point) {
        Index row = -1;
        Index left = 0;
        for (Index item = instance.items() - 1; item >= 0; --item) {
            const Lot lot = instance.lot(item);
            if (std::exchange(row, lot.row) != lot.row)
                left = static_cast<Index>(quantities(point, row)) - instance.required_of(row);
            if (lot.count > left) continue;
            selections.cells[static_cast<std::size_t>(point * selections.columns + item)] = 1;
            left -= lot.count;
        }
    }
    return selections;
}

}  // namespace rookery::knapsack
