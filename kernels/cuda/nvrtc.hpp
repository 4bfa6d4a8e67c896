#pragma once

#include <string>

namespace rookery::cuda {

/// Compiles `source`, which may include the embedded headers. Returns machine code, or PTX if the card is
/// newer than NVRTC. The result is cached, and no GPU is needed. Throws CompileError, or InputError if the
/// card is too old.
std::string compile(const std::string& source, int architecture);

}  // namespace rookery::cuda
