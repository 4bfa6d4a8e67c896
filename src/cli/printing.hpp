// Results on stdout.
#pragma once

#include <nlohmann/json.hpp>

#include "src/driver/run_context.hpp"

namespace rookery::cli {

using Json = nlohmann::ordered_json;

/// Rank 0 prints the text and flushes it. Throws if stdout refuses it.
void print(const RunContext& context, const std::string& text);

/// On one line. A number that is not finite becomes null.
void print_json(const RunContext& context, const Json& json);

void print_result(const RunContext& context, const Result& result, bool as_json);

/// The same for a run that has just ended, whose status it returns. If the result is in a file, it is no
/// failure that the terminal or the pipe has gone.
Status print_outcome(const RunContext& context, const Result& result, bool as_json,
                     bool with_statistics = false);

}  // namespace rookery::cli
