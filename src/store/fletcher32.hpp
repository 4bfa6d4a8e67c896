#pragma once

#include <cstdint>
#include <span>

namespace rookery {

/// The checksum of HDF5's Fletcher32 filter, for an even number of bytes. HDF5's own adds one word at a time,
/// which is slower than a disk; it still checks ours on every read.
std::uint32_t fletcher32(std::span<const std::byte> bytes);

}  // namespace rookery
