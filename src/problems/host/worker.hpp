// A program that reads a point on each line, and answers with a line: value [violation], or failed [reason].
#pragma once

#include "src/problems/host/command.hpp"

namespace rookery {

/// Throws InputError if the program cannot be started.
std::unique_ptr<PointScorer> start_worker(const Command& command, Index dimensions, WorkerNumber worker);

}  // namespace rookery
