// Says who is to blame when a user's code takes the process down.
#pragma once

#include <string>

namespace rookery {

/// From now on a fault or an abort prints a line, if an objective is running, and then ends the process as it
/// would have. The program calls this; a library's host keeps its signals to itself.
void report_crashes();

/// Names the user's code that this thread is about to call, or none if it is empty.
void blame_crashes_on(const std::string& objective);

}  // namespace rookery
