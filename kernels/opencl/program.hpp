#pragma once

#include "kernels/opencl/compiler.hpp"
#include "kernels/opencl/queue.hpp"

namespace rookery::opencl {

/// Has the queue's driver finish what compile() has made. Throws CompileError with its log if it cannot.
Owned<cl_program> build_program(const Queue& queue, const std::string& code, CodeFormat format);

}  // namespace rookery::opencl
