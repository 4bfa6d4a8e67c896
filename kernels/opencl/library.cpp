#include "kernels/opencl/library.hpp"

#include <dlfcn.h>
#include <fmt/format.h>

#include <csignal>
#include <map>

#include "kernels/core/error.hpp"

namespace rookery::opencl {
namespace {

constexpr const char* library_name = "libOpenCL.so.1";

void* library() {
    static void* const handle = dlopen(library_name, RTLD_NOW | RTLD_LOCAL);
    return handle;
}

/// Puts the signal handlers back as they were when it was made. As PoCL starts, its LLVM replaces them with
/// its own, which would swallow a request to save and stop.
class KeptSignalHandlers {
  public:
    KeptSignalHandlers() {
        for (int signal = 1; signal <= SIGSYS; ++signal) sigaction(signal, nullptr, &handlers_[signal]);
    }
    KeptSignalHandlers(const KeptSignalHandlers&) = delete;
    KeptSignalHandlers& operator=(const KeptSignalHandlers&) = delete;
    ~KeptSignalHandlers() {
        for (const auto& [signal, handler] : handlers_) sigaction(signal, &handler, nullptr);
    }

  private:
    std::map<int, struct sigaction> handlers_;
};

/// Both calls report an empty list as an error, so a failure means that there is nothing to list.
std::vector<cl_device_id> start_drivers() {
    constexpr cl_uint most = 256;
    const KeptSignalHandlers kept;
    std::vector<cl_platform_id> platforms(most);
    cl_uint count = 0;
    if (ROOKERY_CL(clGetPlatformIDs)(most, platforms.data(), &count) != CL_SUCCESS) return {};
    platforms.resize(std::min(count, most));
    std::vector<cl_device_id> all;
    for (cl_platform_id platform : platforms) {
        std::vector<cl_device_id> own(most);
        if (ROOKERY_CL(clGetDeviceIDs)(platform, CL_DEVICE_TYPE_ALL, most, own.data(), &count) == CL_SUCCESS)
            all.insert(all.end(), own.begin(), own.begin() + std::min(count, most));
    }
    return all;
}

}  // namespace

std::string why_no_library() {
    return library() != nullptr ? "" : fmt::format("{} is not installed", library_name);
}

void* symbol(const char* name) {
    if (library() == nullptr) throw InputError(why_no_library());
    void* address = dlsym(library(), name);
    if (address == nullptr) throw InputError(fmt::format("{} is too old: it lacks {}", library_name, name));
    return address;
}

void check(cl_int status, const char* call, const char* file, int line) {
    if (status == CL_SUCCESS) return;
    const bool is_shortage = status == CL_MEM_OBJECT_ALLOCATION_FAILURE || status == CL_OUT_OF_RESOURCES ||
                             status == CL_OUT_OF_HOST_MEMORY;
    throw std::runtime_error(fmt::format("{} failed at {}:{}: OpenCL's error {}{}", call, file, line, status,
                                         is_shortage ? ", a lack of memory or of other resources" : ""));
}

const std::vector<cl_device_id>& device_ids() {
    static const std::vector<cl_device_id> ids = start_drivers();
    return ids;
}

}  // namespace rookery::opencl
