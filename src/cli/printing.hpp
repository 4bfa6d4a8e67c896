// Prints results on stdout.
#pragma once

#include <nlohmann/json.hpp>

#include "src/driver/run_context.hpp"

namespace rookery::cli {

using Json = nlohmann::ordered_json;

/// Rank 0 prints the text and flushes it. Throws if the write fails.
void print(const RunContext& context, const std::string& text);

/// Prints the JSON on one line. A number that is not finite becomes null.
void print_json(const RunContext& context, const Json& json);

void print_result(const RunContext& context, const Result& result, bool as_json);

/// Prints the result of a run that has just ended, and returns its status. If the result has been saved to a
/// file, a closed terminal or pipe does not count as a failure.
Status print_outcome(const RunContext& context, const Result& result, bool as_json,
                     bool with_statistics = false);

}  // namespace rookery::cli
