#include "kernels/opencl/program.hpp"

#include <fmt/format.h>

#include "kernels/core/error.hpp"

namespace rookery::opencl {
namespace {

cl_program load(const Queue& queue, const std::string& code, CodeFormat format) {
    const std::size_t length = code.size();
    const auto* bytes = reinterpret_cast<const unsigned char*>(code.c_str());
    if (format == CodeFormat::spirv)
        return ROOKERY_CL_CREATE(clCreateProgramWithIL, queue.context(), bytes, length);
    cl_device_id device = queue.device();
    return ROOKERY_CL_CREATE(clCreateProgramWithBinary, queue.context(), 1, &device, &length, &bytes,
                             nullptr);
}

std::string log_of(cl_program program, cl_device_id device) {
    std::size_t length = 0;
    ROOKERY_CL_CALL(clGetProgramBuildInfo, program, device, CL_PROGRAM_BUILD_LOG, 0, nullptr, &length);
    std::vector<char> log(length + 1);
    ROOKERY_CL_CALL(clGetProgramBuildInfo, program, device, CL_PROGRAM_BUILD_LOG, length, log.data(),
                    nullptr);
    return log.data();
}

}  // namespace

Owned<cl_program> build_program(const Queue& queue, const std::string& code, CodeFormat format) {
    Owned<cl_program> program(load(queue, code, format), ROOKERY_CL(clReleaseProgram));
    // PTX names the rounding in each instruction.
    const char* options = format == CodeFormat::spirv ? "-cl-fp32-correctly-rounded-divide-sqrt" : "";
    cl_device_id device = queue.device();
    const cl_int status = ROOKERY_CL(clBuildProgram)(program.get(), 1, &device, options, nullptr, nullptr);
    if (status == CL_SUCCESS) return program;
    throw CompileError(fmt::format("the OpenCL driver has refused the kernels with error {}:\n{}", status,
                                   log_of(program.get(), device)));
}

}  // namespace rookery::opencl
