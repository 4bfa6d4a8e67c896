#pragma once

#include "kernels/core/random.hpp"
#include "kernels/cpu/simd.hpp"

namespace rookery::cpu {

/// Blocks are made this many at a time, so the output needs room for a multiple of this number.
inline constexpr Index blocks_at_once = 16;

/// Writes random_key.block(purpose, address) for each of the addresses, several times faster than a loop
/// would.
void fill_random_blocks(Simd simd, RandomKey random_key, Purpose purpose, Range addresses, void* blocks);

}  // namespace rookery::cpu
