// Formats amounts for messages.
#pragma once

#include <fmt/format.h>

#include <array>
#include <string>

#include "kernels/core/portable.hpp"

namespace rookery {

/// Returns a text such as "1 rank" or "8 ranks".
inline std::string counted(Index count, const std::string& noun) {
    return fmt::format("{} {}{}", count, noun, count == 1 ? "" : "s");
}

/// Returns a text such as "1.5 GiB".
inline std::string readable_bytes(Index bytes) {
    constexpr std::array units{"bytes", "KiB", "MiB", "GiB", "TiB", "PiB", "EiB"};
    auto amount = static_cast<double>(bytes);
    std::size_t unit = 0;
    for (; amount >= 1024; amount /= 1024) ++unit;
    return fmt::format("{:.{}f} {}", amount, unit == 0 ? 0 : 1, units.at(unit));
}

}  // namespace rookery
