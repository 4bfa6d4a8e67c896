#include "kernels/cuda/gpu.hpp"

#include "kernels/cuda/check.hpp"
#include "kernels/cuda/nvrtc_library.hpp"

namespace rookery::cuda {

GpuList find_gpus() {
    int count = 0;
    const cudaError_t status = cudaGetDeviceCount(&count);
    if (status == cudaErrorInsufficientDriver) {
        return {{}, "there is no NVIDIA driver, or it is older than " + toolkit_version()};
    }
    if (status != cudaSuccess) return {{}, cudaGetErrorString(status)};
    if (std::string cause = why_no_nvrtc(); !cause.empty()) return {{}, std::move(cause)};

    GpuList list;
    for (int ordinal = 0; ordinal < count; ++ordinal) {
        cudaDeviceProp device{};
        ROOKERY_CUDA_CHECK(cudaGetDeviceProperties(&device, ordinal));
        std::string uuid;
        for (const char byte : device.uuid.bytes) uuid += fmt::format("{:02x}", static_cast<Byte>(byte));
        list.gpus.push_back(
            {ordinal, device.name, uuid, 10 * device.major + device.minor, device.multiProcessorCount,
             static_cast<Index>(device.sharedMemPerBlockOptin), static_cast<Index>(device.totalGlobalMem),
             fmt::format("{:04x}:{:02x}:{:02x}", device.pciDomainID, device.pciBusID, device.pciDeviceID)});
        list.gpus.back().has_clusters = device.clusterLaunch != 0;
    }
    return list;
}

Index free_memory(const Gpu& gpu) {
    ROOKERY_CUDA_CHECK(cudaSetDevice(gpu.ordinal));
    std::size_t free = 0;
    std::size_t total = 0;
    ROOKERY_CUDA_CHECK(cudaMemGetInfo(&free, &total));
    return static_cast<Index>(free);
}

std::string toolkit_version() {
    return fmt::format("CUDA {}.{}", CUDART_VERSION / 1000, CUDART_VERSION % 1000 / 10);
}

}  // namespace rookery::cuda
