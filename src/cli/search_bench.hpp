#pragma once

#include "src/cli/printing.hpp"
#include "src/solver/hardware.hpp"

namespace rookery::cli {

/// Times the search for the best score, on the given hardware and on one core. The sizes run from 2^10 scores
/// to 2^26, or to the most that fit in memory.
Json time_searches(const Hardware& hardware, int repeats);

std::string searches_text(const Json& searches);

}  // namespace rookery::cli
