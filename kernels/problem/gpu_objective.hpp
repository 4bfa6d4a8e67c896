#pragma once

#include <cstddef>
#include <memory>

#include "kernels/core/portable.hpp"

namespace rookery {

/// Points in a GPU's memory, in natural units and one after another. The next batch overwrites them.
struct GpuPoints {
    std::shared_ptr<std::byte> memory;  ///< It is shared, since outside code may keep it past the run.
    Index count;
    Index dimensions;
    bool are_single;  ///< They have the run's precision.
    int gpu_ordinal;
    void* stream;  ///< The cudaStream_t that will read their values. The points themselves are ready.
};

/// A value for each point, in the GPU's memory. With several objectives, each point has a row of them.
struct GpuValues {
    const void* first;
    Index stride;  ///< It counts numbers, not bytes.
    bool are_single;
    Index objective_stride = 0;
};

/// An objective outside Rookery's kernels that runs on the GPU too, such as a PyTorch function. Unlike a
/// BatchObjective, it gets only the points of this rank's islands.
class GpuObjective {
  public:
    virtual ~GpuObjective() = default;

    /// The values must last until the next call, and until the back end has been destroyed.
    virtual GpuValues score(const GpuPoints& points) = 0;
};

}  // namespace rookery
