// Results on stdout.
#pragma once

#include <nlohmann/json.hpp>

#include "src/solver/crew.hpp"

namespace rookery::cli {

using Json = nlohmann::ordered_json;

/// Rank 0 prints the text and flushes it. Throws if stdout refuses it.
void print(const Crew& crew, const std::string& text);

/// On one line. A number that is not finite becomes null.
void print_json(const Crew& crew, const Json& json);

void print_result(const Crew& crew, const Result& result, bool as_json);

/// The lines that -V adds to a result.
void print_statistics(const Crew& crew, const Result& result);

}  // namespace rookery::cli
