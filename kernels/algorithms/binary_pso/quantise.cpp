#include "kernels/algorithms/binary_pso/quantise.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

namespace rookery::binary_pso {
namespace {

struct Constraint {
    std::size_t constraint;
    double heaviest = 1;
    double demand = 0;       ///< The sum of the core's weights, divided by the remaining capacity.
    double scaled_dual = 0;  ///< The constraint's dual value times its heaviest weight.
};

/// Returns the constraints that guide the search. If all of them do, they keep their order.
std::vector<Constraint> tracked_columns(const knapsack::Instance& instance, const knapsack::Core& core) {
    std::vector<Constraint> columns;
    for (std::size_t c = 0; c < core.room.size(); ++c) columns.push_back({c});
    for (const Index item : core.items) {
        for (Constraint& column : columns) {
            const auto weight = static_cast<double>(instance.weights_of(item)[column.constraint]);
            column.heaviest = std::max(column.heaviest, weight);
            column.demand += weight / static_cast<double>(core.room[column.constraint] + 1);
        }
    }
    for (Constraint& column : columns)
        column.scaled_dual = instance.relaxed.duals[column.constraint] * column.heaviest;
    constexpr std::size_t most = std::size_t{most_groups} * WeightBytes::size;
    if (columns.size() <= most) return columns;
    std::ranges::stable_sort(columns, std::greater(), [](const Constraint& column) {
        return std::pair(column.scaled_dual, column.demand);
    });
    columns.resize(most);
    return columns;
}

}  // namespace

QuantisedTables quantise(const knapsack::Instance& instance, const knapsack::Core& core, double pressure) {
    const std::vector<Constraint> columns = tracked_columns(instance, core);
    double mean = 0;
    for (const Constraint& column : columns) mean += column.scaled_dual / static_cast<double>(columns.size());
    const double highest_dual = std::ranges::max(columns, {}, &Constraint::scaled_dual).scaled_dual;

    // Every byte of overload costs the same, so a constraint with a low dual value gets fewer of the 255
    // steps. It gets a number between the full range and its dual value's share of that range.
    QuantisedTables tables{
        static_cast<int>(divide_up(std::ssize(columns), WeightBytes::size)), {}, {}, {}, {}};
    for (const Constraint& column : columns) {
        const double part = highest_dual > 0 ? (column.scaled_dual + mean) / (highest_dual + mean) : 1;
        tables.columns.push_back(static_cast<Index>(column.constraint));
        tables.scales.push_back(static_cast<float>(255 * part / column.heaviest));
    }
    double highest_profit = 1;
    for (const Index item : core.items)
        highest_profit = std::max(highest_profit, static_cast<double>(instance.profit(item)));
    const double dual_per_byte = (highest_dual + mean) / 2 / 255;
    const double profit_scale = std::max(pressure * dual_per_byte / 2, highest_profit / most_scaled_profit);

    for (const Index item : core.items) {
        int bytes = 0;
        for (std::size_t k = 0; k < columns.size(); ++k) {
            if (k % WeightBytes::size == 0) tables.weights.push_back({});
            const auto weight = static_cast<float>(instance.weights_of(item)[columns[k].constraint]);
            bytes += tables.weights.back().at[k % WeightBytes::size] =
                static_cast<Byte>(std::rint(weight * tables.scales[k]));
        }
        tables.entry_costs.push_back(
            bytes - static_cast<int>(std::rint(static_cast<double>(instance.profit(item)) / profit_scale)));
    }
    return tables;
}

}  // namespace rookery::binary_pso
