// Names the user's code when it crashes the process.
#pragma once

#include <string>

namespace rookery {

/// After this call, a fault or an abort prints a line if an objective is running, and then ends the process
/// as usual. Only the program calls this. The library leaves its caller's signal handlers alone.
void report_crashes();

/// Names the user's code that this thread is about to call. An empty name means that there is none.
void blame_crashes_on(const std::string& objective);

}  // namespace rookery
