#pragma once

#include "src/driver/run_context.hpp"

namespace rookery {

struct DryRun {
    std::string toml;
    std::string plan;
    std::string backend;
    int ranks;
    int groups;
    int slices;
    int replicas;
    Index memory_bytes;  ///< It is the memory of the rank that holds most.
    std::vector<std::string> warnings;
};

/// Plans for `ranks` ranks. It compiles an objective file, but starts no host objective and writes no output.
DryRun dry_run(const Request& request, int ranks, const RunContext& context);

}  // namespace rookery
