// The OpenCL back end. It has the CUDA back end's launchers and kernels, and differs in how it compiles them,
// starts them and holds memory.
#pragma once

#include "kernels/cuda/backend.hpp"

namespace rookery::opencl {

/// `device` comes from device.hpp. The back end does not touch it until it is needed, so that a run can be
/// planned without one.
std::unique_ptr<cuda::Backend> make_backend(const cuda::Gpu& device);

}  // namespace rookery::opencl
