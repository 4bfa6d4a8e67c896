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

void save_packing(const Packing& packing, RunRecord& record, const mpi::Communicator& ranks) {
    record.attributes["bound"] = packing.bound;
    if (packing.stated_optimum) record.attributes["stated_optimum"] = *packing.stated_optimum;
    record.arrays.push_back(DistributedArray::common("/best/loads", ranks, packing.loads));
    record.arrays.push_back(DistributedArray::common("/best/capacities", ranks, packing.capacities));
}

Packing read_packing(const RunFile& file) {
    const auto bound = file.number("bound");
    if (!bound) file.refuse("its knapsack has no bound");
    Packing packing;
    packing.loads = file.list<double>("/best/loads");
    packing.capacities = file.list<double>("/best/capacities", std::ssize(packing.loads));
    packing.bound = *bound;
    packing.stated_optimum = file.number("stated_optimum");
    std::int64_t item = 0;
    file.each_piece_of_position([&](std::span<const double> piece) {
        for (const double taken : piece) {
            if (taken != 0) packing.selected.push_back(item);
            ++item;
        }
    });
    return packing;
}

}  // namespace rookery
