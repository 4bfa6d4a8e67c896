// What this machine offers the CPU back end.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "kernels/core/portable.hpp"
#include "kernels/cpu/simd.hpp"

namespace rookery::cpu {

/// The widest that this processor runs, or a narrower one that $ROOKERY_SIMD names.
Simd widest_simd();

std::string_view name_of(Simd simd);

std::string processor_name();

/// The cores that this process may run on.
std::vector<int> allowed_cores();

/// How many cores' time a container or batch system allows the job; 0 if it sets no limit.
int core_quota();

/// Memory that the job may still take, within the limits of a container or batch system.
Index available_memory();

}  // namespace rookery::cpu
