#include "kernels/algorithms/binary_pso/sketch.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

namespace rookery::binary_pso {
namespace {

struct Column {
    std::size_t constraint;
    double heaviest = 1;
    double demand = 0;  ///< The core's weights, over the room for them.
    double price = 0;   ///< Of the heaviest weight.
};

/// In the constraints' order if all are watched.
std::vector<Column> watched_columns(const knapsack::Instance& instance, const knapsack::Core& core) {
    std::vector<Column> columns;
    for (std::size_t c = 0; c < core.room.size(); ++c) columns.push_back({c});
    for (const Index item : core.items) {
        for (Column& column : columns) {
            const auto weight = static_cast<double>(instance.weights_of(item)[column.constraint]);
            column.heaviest = std::max(column.heaviest, weight);
            column.demand += weight / static_cast<double>(core.room[column.constraint] + 1);
        }
    }
    for (Column& column : columns)
        column.price = instance.relaxed.prices[column.constraint] * column.heaviest;
    constexpr std::size_t most = std::size_t{most_gauges} * Gauge::size;
    if (columns.size() <= most) return columns;
    std::ranges::stable_sort(columns, std::greater(),
                             [](const Column& column) { return std::pair(column.price, column.demand); });
    columns.resize(most);
    return columns;
}

}  // namespace

SketchTables sketch_of(const knapsack::Instance& instance, const knapsack::Core& core, double pressure) {
    const std::vector<Column> columns = watched_columns(instance, core);
    double mean = 0;
    for (const Column& column : columns) mean += column.price / static_cast<double>(columns.size());
    const double dearest = std::ranges::max(columns, {}, &Column::price).price;

    // Every byte of overload costs the same, so a cheap constraint is given fewer bytes: half way between as
    // many as the dearest has, and its price's share of them.
    SketchTables tables{static_cast<int>(divide_up(std::ssize(columns), Gauge::size)), {}, {}, {}, {}};
    for (const Column& column : columns) {
        const double part = dearest > 0 ? (column.price + mean) / (dearest + mean) : 1;
        tables.columns.push_back(static_cast<Index>(column.constraint));
        tables.scales.push_back(static_cast<float>(255 * part / column.heaviest));
    }
    double richest = 1;
    for (const Index item : core.items)
        richest = std::max(richest, static_cast<double>(instance.profit(item)));
    const double byte_price = (dearest + mean) / 2 / 255;
    const double profit_in_worth = std::max(pressure * byte_price / 2, richest / most_worth);

    for (const Index item : core.items) {
        int bytes = 0;
        for (std::size_t k = 0; k < columns.size(); ++k) {
            if (k % Gauge::size == 0) tables.weights.push_back({});
            const auto weight = static_cast<float>(instance.weights_of(item)[columns[k].constraint]);
            bytes += tables.weights.back().at[k % Gauge::size] =
                static_cast<Byte>(std::rint(weight * tables.scales[k]));
        }
        tables.entry_costs.push_back(
            bytes -
            static_cast<int>(std::rint(static_cast<double>(instance.profit(item)) / profit_in_worth)));
    }
    return tables;
}

}  // namespace rookery::binary_pso
