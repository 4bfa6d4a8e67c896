// The GPUs that this process can see. Nothing here needs a driver, or even a build with CUDA.
#pragma once

#include <string>
#include <vector>

#include "kernels/core/portable.hpp"

namespace rookery::cuda {

struct Gpu {
    int ordinal = 0;  ///< The GPU's index among those that CUDA_VISIBLE_DEVICES allows.
    std::string name;
    std::string uuid;
    int architecture = 0;  ///< It is 90 for compute capability 9.0.
    int multiprocessors = 0;
    Index shared_bytes_per_block = 0;
    Index memory_bytes = 0;
    std::string bus_id = {};  ///< The MIG slices of one card share it, though their UUIDs differ.
    int warp_size = 32;       ///< It is 1 on an OpenCL device that has no warps.
    bool has_cooperative_launch = true;
    bool has_clusters = false;  ///< The blocks of a cluster can write to each other's shared memory.

    /// Describes an H100, so that a run can be planned and compiled where there is no GPU.
    static Gpu typical() {
        Gpu gpu{0, "H100 (assumed)", "", 90, 132, Index{227} << 10, Index{80} << 30};
        gpu.has_clusters = true;
        return gpu;
    }
};

struct GpuList {
    std::vector<Gpu> gpus;
    std::string why_none;
};

GpuList find_gpus();

/// Returns the free bytes. It initialises the GPU, which takes a moment.
Index free_memory(const Gpu& gpu);

/// Returns a text such as "CUDA 13.0", or an empty one in a build without CUDA.
std::string toolkit_version();

}  // namespace rookery::cuda
