// Recomputes the sums of a knapsack's answer on the host, and stores the answer in a run's file.
#pragma once

#include "kernels/knapsack/instance.hpp"
#include "src/store/run_file.hpp"

namespace rookery {

/// `position` has a 0 or a 1 for each item.
Packing packing_of(const knapsack::Instance& instance, std::span<const double> position);

double profit_of(const knapsack::Instance& instance, const Packing& packing);

void save_packing(const Packing& packing, RunRecord& record, const mpi::Communicator& ranks);

/// Leaves out the budgets' names, which are among the run's inputs.
Packing read_packing(const RunFile& file);

}  // namespace rookery
