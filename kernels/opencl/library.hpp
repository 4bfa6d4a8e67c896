// OpenCL's library is loaded when it is first needed, so that the program starts on a machine without it.
#pragma once

#define CL_TARGET_OPENCL_VERSION 210
#include <CL/cl.h>

#include <string>
#include <vector>

namespace rookery::opencl {

/// Returns why the library cannot be loaded, or an empty text if it can.
std::string why_no_library();

/// Returns the address of one of its functions. Throws InputError if there is none.
void* symbol(const char* name);

/// Throws std::runtime_error unless the call has succeeded.
void check(cl_int status, const char* call, const char* file, int line);

/// Returns the devices of all platforms, in the order that numbers them. The library must be there.
const std::vector<cl_device_id>& device_ids();

}  // namespace rookery::opencl

#define ROOKERY_CL(function)                                                                          \
    [] {                                                                                              \
        static const auto found = reinterpret_cast<decltype(&(function))>(opencl::symbol(#function)); \
        return found;                                                                                 \
    }()

/// Calls a function that returns a status, and checks that.
#define ROOKERY_CL_CALL(function, ...) \
    opencl::check(ROOKERY_CL(function)(__VA_ARGS__), #function, __FILE__, __LINE__)

/// Returns the result of a function that reports its status through a last argument, and checks that.
#define ROOKERY_CL_CREATE(function, ...)                                \
    [&] {                                                               \
        cl_int status = CL_SUCCESS;                                     \
        const auto handle = ROOKERY_CL(function)(__VA_ARGS__, &status); \
        opencl::check(status, #function, __FILE__, __LINE__);           \
        return handle;                                                  \
    }()
