#pragma once

#include <fmt/format.h>

#include <cstring>
#include <fstream>
#include <sstream>

#include "kernels/core/error.hpp"
#include "kernels/system/digest.hpp"

namespace rookery {

/// Throws InputError if the file cannot be read.
inline std::string digest_of_file(const std::string& path) {
    std::ifstream file(path, std::ios::binary);
    if (!file) throw InputError(fmt::format("cannot read {}: {}", path, std::strerror(errno)));
    std::ostringstream bytes;
    bytes << file.rdbuf();
    return Digest().add(bytes.view()).hex();
}

}  // namespace rookery
