#pragma once

#include "kernels/cpu/simd.hpp"
#include "kernels/problem/problem.hpp"

namespace rookery::cpu {

/// Compiles a user's objective file with the machine's C++ compiler, or finds it in the cache, and loads it.
/// Only the scorer of the one precision is set. Throws CompileError.
Scorers compile_scorers(const ObjectiveCode& code, bool single, Simd simd);

}  // namespace rookery::cpu
