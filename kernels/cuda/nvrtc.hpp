#pragma once

#include <string>

namespace rookery::cuda {

/// Machine code for `source`, which may include the embedded headers, or PTX if the card is newer than NVRTC.
/// It is cached, and needs no GPU. Throws CompileError, or InputError if the card is too old.
std::string compile(const std::string& source, int architecture);

}  // namespace rookery::cuda
