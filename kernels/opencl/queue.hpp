// One device's queue of work, and the memory that the work uses. A step holds plain pointers, so all of that
// memory is OpenCL's shared virtual memory. It is of the coarse-grained kind, which every such driver has.
#pragma once

#include <memory>

#include "kernels/backend/backend.hpp"
#include "kernels/opencl/library.hpp"

namespace rookery::opencl {

template <class Handle>
using Owned = std::unique_ptr<std::remove_pointer_t<Handle>, cl_int (*)(Handle)>;

constexpr std::size_t to_size(Index count) { return static_cast<std::size_t>(count); }

class Queue {
  public:
    explicit Queue(cl_device_id device);
    Queue(const Queue&) = delete;
    Queue& operator=(const Queue&) = delete;
    ~Queue();

    cl_device_id device() const { return device_; }
    cl_context context() const { return context_.get(); }
    cl_command_queue handle() const { return queue_.get(); }

    /// The memory lives as long as the queue. The host may touch a host-visible block from a wait() until the
    /// next launch() or zero().
    std::byte* allocate(Index bytes, bool is_host_visible);

    /// Tells the driver that the kernel may reach every block so far, through the pointers in its step.
    void grant_memory(cl_kernel kernel) const;

    /// The grid has `rows` rows of so many blocks.
    void launch(cl_kernel kernel, std::size_t threads, std::size_t blocks, std::size_t rows);

    /// Either end may be ordinary host memory, which must then be left alone until the next wait().
    void copy(const void* from, void* to, Index bytes);
    void zero(void* at, Index bytes);
    void wait();

  private:
    void unmap_visible_blocks();

    cl_device_id device_;
    Owned<cl_context> context_;
    Owned<cl_command_queue> queue_;
    std::vector<void*> blocks_;
    std::vector<std::pair<void*, std::size_t>> visible_blocks_;
    std::size_t mapped_ = 0;  ///< The host has the first so many of the visible blocks.
};

}  // namespace rookery::opencl
