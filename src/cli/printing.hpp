// Prints text and JSON on stdout.
#pragma once

#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include "src/driver/run_context.hpp"

namespace rookery::cli {

using Json = nlohmann::ordered_json;

/// Rank 0 prints the text and flushes it. Throws if the write fails.
void print(const RunContext& context, const std::string& text);

/// Prints the JSON on one line. A number that is not finite becomes null.
void print_json(const RunContext& context, const Json& json);

/// Returns a line of a result, with its value in the column that all such lines share.
template <class Value>
std::string labelled(const char* label, const Value& value) {
    return fmt::format("{:<15}{}\n", label, value);
}

}  // namespace rookery::cli
