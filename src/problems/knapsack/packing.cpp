#include "src/problems/knapsack/packing.hpp"

#include "kernels/knapsack/relaxation.hpp"

namespace rookery {

Packing packing_of(const knapsack::Instance& instance, std::span<const double> position) {
    std::vector<Index> selected;
    for (std::size_t item = 0; item < position.size(); ++item) {
        if (position[item] != 0) selected.push_back(static_cast<Index>(item));
    }
    Packing packing{.selected = {selected.begin(), selected.end()},
                    .loads = {},
                    .capacities = instance.stated_capacities,
                    .budgets = instance.budget_names,
                    .bound = knapsack::upper_bound(instance),
                    .stated_optimum = instance.stated_optimum};
    const std::vector<Index> loads = instance.loads_of(selected);
    for (std::size_t c = 0; c < loads.size(); ++c)
        packing.loads.push_back(instance.units[c].value_of(loads[c]));
    // The bound is rounded upward for safety. Profits are whole units, so a profit this near has reached it.
    const double profit = profit_of(instance, packing);
    const double gap = packing.bound - profit;
    if (gap >= 0 && gap <= 1e-9 * profit && gap < instance.profit_unit.value_of(1) / 2)
        packing.bound = profit;
    return packing;
}

double profit_of(const knapsack::Instance& instance, const Packing& packing) {
    Index profit = 0;
    for (const std::int64_t item : packing.selected) profit += instance.profit(item);
    return instance.profit_unit.value_of(profit);
}

}  // namespace rookery
