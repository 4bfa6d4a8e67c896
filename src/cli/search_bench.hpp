#pragma once

#include "src/cli/printing.hpp"
#include "src/solver/hardware.hpp"

namespace rookery::cli {

/// Times the search for the best of 2^10 to 2^26 scores, as far as they fit, on the hardware and on one core.
Json time_searches(const Hardware& hardware, int repeats);

std::string searches_text(const Json& searches);

}  // namespace rookery::cli
