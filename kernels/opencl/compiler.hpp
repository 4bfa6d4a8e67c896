// No OpenCL driver takes C++ source, so clang compiles the kernels into a form that the driver does take.
#pragma once

#include <string>

namespace rookery::opencl {

enum class CodeFormat {
    spirv,
    ptx,  ///< NVIDIA's driver takes only this.
};

/// The oldest card whose warps have every exchange that the kernels use. A driver compiles its PTX for any
/// later card.
inline constexpr int ptx_architecture = 70;

/// Compiles `source`, which is written for NVRTC. The result is cached, and no device is needed. Throws
/// CompileError, or InputError if a compiler is missing.
std::string compile(const std::string& source, CodeFormat format);

}  // namespace rookery::opencl
