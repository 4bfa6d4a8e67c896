// The layouts that are a run of numbers. Each knapsack is read as the table of a KnapsackListing.
#pragma once

#include "src/readers/knapsack/knapsack_file.hpp"
#include "src/readers/knapsack/number_run.hpp"

namespace rookery {

/// Reads the numbers in the given layout, or else in the only one that is plausible.
std::vector<Matrix> read_knapsack_numbers(const NumberRun& numbers, std::optional<KnapsackLayout> layout);

/// Reads one sac94 knapsack, which must end with its optimum.
Matrix read_sac94_block(const NumberRun& numbers);

}  // namespace rookery
