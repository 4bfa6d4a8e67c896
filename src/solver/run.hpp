// A run from its request to its result.
#pragma once

#include "src/config/config.hpp"
#include "src/solver/crew.hpp"

namespace rookery {

/// Every rank of the crew calls it, inside Crew::together().
Result solve(const Request& request, const Crew& crew);

struct DryRun {
    std::string toml;
    std::string plan;
    std::string backend;
    int groups;
    int slices;
    Index memory_bytes;  ///< On the rank that holds most.
    std::optional<std::string> shortage;
};

/// Plans for `ranks` ranks, and touches no file.
DryRun dry_run(const Request& request, int ranks);

}  // namespace rookery
