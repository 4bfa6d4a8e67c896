// Takes the place of the files that call OpenCL, in a build without it.
#include "kernels/core/error.hpp"
#include "kernels/opencl/backend.hpp"
#include "kernels/opencl/device.hpp"

namespace rookery::opencl {
namespace {

constexpr const char* no_opencl = "this build has no OpenCL support";

}  // namespace

DeviceList find_devices() { return {{}, no_opencl}; }

std::unique_ptr<cuda::Backend> make_backend(const cuda::Gpu& /*device*/) { throw InputError(no_opencl); }

}  // namespace rookery::opencl
