#pragma once

#include <span>

#include "kernels/islands/algorithm.hpp"

namespace rookery {

std::span<const Algorithm> algorithms();

}  // namespace rookery
