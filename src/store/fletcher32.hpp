#pragma once

#include <cstdint>
#include <span>

namespace rookery {

/// Returns the checksum of HDF5's Fletcher32 filter, for an even number of bytes. HDF5's own code adds one
/// word at a time, which is slower than a disk. That code still checks our checksum on every read.
std::uint32_t fletcher32(std::span<const std::byte> bytes);

}  // namespace rookery
