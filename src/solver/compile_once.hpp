#pragma once

#include <functional>

#include "src/solver/hardware.hpp"

namespace rookery {

/// Calls `work` on every rank, but compiles on only the first of those that have the same kind of processor
/// and the same `variant`. The others wait for that one, and find its code in their caches. So the ranks need
/// share no folder. This call is collective, and `work` must not be.
void compile_once(const mpi::Communicator& ranks, const Hardware& hardware, const std::function<void()>& work,
                  const std::string& variant = "");

}  // namespace rookery
