// Prints the result of a run, as text or as JSON.
#pragma once

#include "src/cli/printing.hpp"

namespace rookery::cli {

void print_result(const RunContext& context, const Result& result, bool as_json);

/// Prints the result of a run that has just ended, and returns its status. If the result has been saved to a
/// file, a closed terminal or pipe does not count as a failure.
Status print_outcome(const RunContext& context, const Result& result, bool as_json,
                     bool with_statistics = false);

}  // namespace rookery::cli
