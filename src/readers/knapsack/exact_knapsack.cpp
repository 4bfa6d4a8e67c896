#include "src/readers/knapsack/exact_knapsack.hpp"

#include <fmt/format.h>

#include <cmath>

#include "kernels/core/error.hpp"

namespace rookery {
namespace {

using knapsack::Unit;

constexpr double largest_exact_power_of_ten = 1e22;

Index nearest_units(double number, Unit unit) { return static_cast<Index>(std::rint(number * unit.in_one)); }

Index units_at_least(double number, Unit unit) {
    Index units = nearest_units(number, unit) - 1;
    while (unit.value_of(units) < number) ++units;
    return units;
}

Index units_at_most(double number, Unit unit) { return -units_at_least(-number, unit); }

/// The unit in which a column is counted. It is the coarsest one that keeps all the digits, if sums allow.
struct ColumnScale {
    double total = 0;
    Unit unit;
    bool rounded = false;

    bool holds(double in_one, Index items) const {
        return total * in_one + static_cast<double>(in_one > 1 ? items : 0) <
               static_cast<double>(knapsack::too_many_units);
    }

    /// Adds decimal places until the number is a whole count of them.
    void refine_for(double number, Index items) {
        while (!rounded && unit.value_of(nearest_units(number, unit)) != number) {
            rounded = unit.in_one == largest_exact_power_of_ten || !holds(10 * unit.in_one, items);
            if (!rounded) unit.in_one *= 10;
        }
    }
};

std::vector<ColumnScale> scale_columns(const Matrix& table, const std::string& name,
                                       std::vector<std::string>& warnings) {
    const Index items = table.rows - 1;
    std::vector<ColumnScale> scales(static_cast<std::size_t>(table.columns));
    const auto each_cell = [&](auto visit) {
        for (Index item = 0; item < items; ++item) {
            for (Index c = 0; c < table.columns; ++c)
                visit(scales[static_cast<std::size_t>(c)], table(item, c));
        }
    };
    const auto label = [](std::size_t c) {
        return c == 0 ? std::string("profits") : fmt::format("weights of constraint {}", c - 1);
    };

    each_cell([](ColumnScale& scale, double number) { scale.total += std::abs(number); });
    for (std::size_t c = 0; c < scales.size(); ++c) {
        if (scales[c].holds(1, items)) continue;
        throw InputError(
            fmt::format("{}: the {} add up to {:.3g}, but sums are exact only below 2^53 = 9.007e15; "
                        "give them in a larger unit",
                        name, label(c), scales[c].total));
    }
    each_cell([&](ColumnScale& scale, double number) { scale.refine_for(number, items); });
    for (std::size_t c = 0; c < scales.size(); ++c) {
        if (!scales[c].rounded) continue;
        warnings.push_back(fmt::format(
            "{}: the {} have more digits than an exact sum can hold, and are rounded {}to {:.0f} decimals",
            name, label(c), c == 0 ? "" : "up ", std::log10(scales[c].unit.in_one)));
    }
    return scales;
}

}  // namespace

knapsack::Instance exact_knapsack(const Matrix& table, const std::string& name,
                                  std::vector<std::string>& warnings) {
    const Index items = table.rows - 1;
    if (items < 1 || table.columns < 2)
        throw InputError(name + ": a knapsack needs an item and a constraint");
    const std::vector<ColumnScale> scales = scale_columns(table, name, warnings);
    knapsack::Instance instance;
    instance.profit_unit = scales.front().unit;
    for (std::size_t c = 1; c < scales.size(); ++c) instance.units.push_back(scales[c].unit);
    if (table(items, 0) > 0) instance.stated_optimum = table(items, 0);

    instance.capacities.resize(instance.units.size());
    instance.weights.reserve(static_cast<std::size_t>(items) * instance.units.size());
    for (Index item = 0; item < items; ++item) {
        instance.profits.push_back(nearest_units(table(item, 0), instance.profit_unit));
        for (std::size_t c = 0; c < instance.units.size(); ++c) {
            instance.weights.push_back(
                units_at_least(table(item, static_cast<Index>(c) + 1), instance.units[c]));
            instance.capacities[c] += instance.weights.back();
        }
    }
    for (std::size_t c = 0; c < instance.units.size(); ++c) {
        const double stated =
            instance.stated_capacities.emplace_back(table(items, static_cast<Index>(c) + 1));
        if (stated < instance.units[c].value_of(instance.capacities[c]))
            instance.capacities[c] = units_at_most(stated, instance.units[c]);
    }
    return instance;
}

}  // namespace rookery
