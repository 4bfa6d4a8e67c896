// Finds out which instructions, cores and memory the CPU back end may use.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "kernels/core/portable.hpp"
#include "kernels/cpu/simd.hpp"

namespace rookery::cpu {

/// Returns the widest instruction set that this processor runs, or a narrower one if $ROOKERY_SIMD names it.
Simd widest_simd();

std::string_view name_of(Simd simd);

std::string processor_name();

/// Returns the cores that this process may run on.
std::vector<int> allowed_cores();

/// Returns how many cores' worth of time a container or batch system allows the job, or 0 if there is no
/// limit.
int core_quota();

/// Returns how many bytes the job may still take, within the limits of a container or batch system.
Index available_memory();

}  // namespace rookery::cpu
