#include "kernels/system/digest.hpp"

#include <fmt/format.h>

#include <cstdint>

namespace rookery {

Digest& Digest::add(std::string_view bytes) {
    constexpr Word128 prime = Word128{1} << 88 | 0x13b;
    for (const char byte : bytes) state_ = (state_ ^ static_cast<unsigned char>(byte)) * prime;
    state_ = (state_ ^ bytes.size()) * prime;
    return *this;
}

std::string Digest::hex() const {
    return fmt::format("{:016x}{:016x}", static_cast<std::uint64_t>(state_ >> 64),
                       static_cast<std::uint64_t>(state_));
}

}  // namespace rookery
