// The answer to a knapsack, as text and as JSON.
#pragma once

#include "src/cli/printing.hpp"

namespace rookery::cli {

/// Returns the lines about the profit, the chosen items and the loads.
std::string packing_text(const Result& result);

/// Returns the fields that a knapsack adds to a result's.
Json packing_json(const Result& result);

}  // namespace rookery::cli
