// The front of a run with several objectives, as text, as JSON and as CSV.
#pragma once

#include "src/cli/printing.hpp"

namespace rookery::cli {

/// Returns the hypervolume, and a table of some points from one end of the front to the other.
std::string front_text(const Result& result);

Json front_json(const Result& result, bool with_positions);

/// Returns a row for each point, with its coordinates and then its values.
std::string front_csv(const Result& result);

}  // namespace rookery::cli
