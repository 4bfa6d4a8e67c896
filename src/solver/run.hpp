// A run from its request to its result.
#pragma once

#include "src/config/config.hpp"
#include "src/solver/crew.hpp"

namespace rookery {

/// Every rank of the crew calls these, inside Crew::together().
Result solve(const Request& request, const Crew& crew);

/// The same for entries that have been gathered. Of the request, only what it says of the output counts.
Result solve(const Entries& entries, const Request& request, const Crew& crew);

/// Goes on from a saved run. The request's configuration file is not read.
Result resume(const std::filesystem::path& saved, const Request& request, const Crew& crew);

}  // namespace rookery
