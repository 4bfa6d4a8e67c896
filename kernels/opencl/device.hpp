// The OpenCL devices that this process can see. Nothing here needs a driver, or even a build with OpenCL.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "kernels/cuda/gpu.hpp"

namespace rookery::opencl {

struct Device {
    /// What the launchers need to know. The ordinal is the place in the list, and the architecture is 0
    /// unless the driver is NVIDIA's.
    cuda::Gpu gpu;
    std::string platform;
    bool is_gpu = false;
    std::string lacks;  ///< What our kernels need and it does not have. It is empty if they can run.
};

struct DeviceList {
    std::vector<Device> devices;
    std::string why_none;
};

DeviceList find_devices();

/// Returns the device that is asked for. Otherwise the ranks of a node take its usable GPUs in turn, or its
/// other usable devices if it has no such GPU. Throws KeyError with the reason if there is none to take.
Device choose_device(const DeviceList& found, std::optional<Index> asked, int node_rank);

/// Describes a GPU that takes SPIR-V, so that a run can be planned and compiled where there is none.
Device assumed_device();

}  // namespace rookery::opencl
