#pragma once

#include <string>

namespace rookery::cuda {

/// Machine code for `source`, which may include the embedded headers. It is cached, and needs no GPU. Throws
/// CompileError.
std::string compile(const std::string& source, int architecture);

}  // namespace rookery::cuda
