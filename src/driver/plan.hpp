// The plan is what the user is told before a run starts.
#pragma once

#include "src/config/config.hpp"

namespace rookery {

/// Returns a few lines that say what will run where. `devices` comes from describe_job().
std::string describe_plan(const Config& config, const Hardware& hardware, const std::string& devices,
                          mpi::Grid grid, Index bytes);

/// Returns warnings about a run that can still go ahead.
std::vector<std::string> plan_warnings(const Config& config, const Hardware& hardware, mpi::Grid grid);

}  // namespace rookery
