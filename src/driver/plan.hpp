// What the user is told before a run starts.
#pragma once

#include "src/config/config.hpp"

namespace rookery {

/// Returns a few lines that say what will run where. `devices` comes from describe_job().
std::string describe_plan(const Config& config, const Hardware& hardware, const std::string& devices,
                          mpi::Grid grid, Index bytes);

/// Returns what the user should be warned of, though the run can go ahead.
std::vector<std::string> doubts_about(const Config& config, const Hardware& hardware, mpi::Grid grid);

}  // namespace rookery
