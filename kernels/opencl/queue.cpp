#include "kernels/opencl/queue.hpp"

#include <fmt/format.h>

#include <array>

#include "kernels/core/error.hpp"

namespace rookery::opencl {

Queue::Queue(cl_device_id device)
    : device_(device),
      context_(ROOKERY_CL_CREATE(clCreateContext, nullptr, 1, &device, nullptr, nullptr),
               ROOKERY_CL(clReleaseContext)),
      queue_(ROOKERY_CL_CREATE(clCreateCommandQueueWithProperties, context(), device, nullptr),
             ROOKERY_CL(clReleaseCommandQueue)) {}

Queue::~Queue() {
    ROOKERY_CL(clFinish)(handle());  // Freeing does not wait for the work that uses a block.
    for (void* block : blocks_) ROOKERY_CL(clSVMFree)(context(), block);
}

std::byte* Queue::allocate(Index bytes, bool is_host_visible) {
    const std::size_t size = to_size(bytes);
    void* block = ROOKERY_CL(clSVMAlloc)(context(), CL_MEM_READ_WRITE, size, 0);
    if (block == nullptr) {
        cl_ulong most = 0;
        ROOKERY_CL_CALL(clGetDeviceInfo, device_, CL_DEVICE_MAX_MEM_ALLOC_SIZE, sizeof(most), &most, nullptr);
        throw InputError(
            fmt::format("the OpenCL device has refused an array of {} bytes, and promises none "
                        "of more than {}; make the run smaller, or use more ranks",
                        bytes, most));
    }
    blocks_.push_back(block);
    if (is_host_visible) visible_blocks_.emplace_back(block, size);
    return static_cast<std::byte*>(block);
}

void Queue::grant_memory(cl_kernel kernel) const {
    ROOKERY_CL_CALL(clSetKernelExecInfo, kernel, CL_KERNEL_EXEC_INFO_SVM_PTRS, blocks_.size() * sizeof(void*),
                    blocks_.data());
}

void Queue::launch(cl_kernel kernel, std::size_t threads, std::size_t blocks, std::size_t rows) {
    unmap_visible_blocks();
    const std::array grid{threads * blocks, rows};
    const std::array block{threads, std::size_t{1}};
    ROOKERY_CL_CALL(clEnqueueNDRangeKernel, handle(), kernel, rows > 1 ? 2 : 1, nullptr, grid.data(),
                    block.data(), 0, nullptr, nullptr);
}

void Queue::copy(const void* from, void* to, Index bytes) {
    if (bytes == 0) return;
    ROOKERY_CL_CALL(clEnqueueSVMMemcpy, handle(), CL_FALSE, to, from, to_size(bytes), 0, nullptr, nullptr);
}

void Queue::zero(void* at, Index bytes) {
    if (bytes == 0) return;
    unmap_visible_blocks();
    constexpr Byte pattern = 0;
    ROOKERY_CL_CALL(clEnqueueSVMMemFill, handle(), at, &pattern, sizeof(pattern), to_size(bytes), 0, nullptr,
                    nullptr);
}

void Queue::wait() {
    for (; mapped_ < visible_blocks_.size(); ++mapped_) {
        const auto [block, size] = visible_blocks_[mapped_];
        ROOKERY_CL_CALL(clEnqueueSVMMap, handle(), CL_FALSE, CL_MAP_READ | CL_MAP_WRITE, block, size, 0,
                        nullptr, nullptr);
    }
    ROOKERY_CL_CALL(clFinish, handle());
}

void Queue::unmap_visible_blocks() {
    for (; mapped_ > 0; --mapped_)
        ROOKERY_CL_CALL(clEnqueueSVMUnmap, handle(), visible_blocks_[mapped_ - 1].first, 0, nullptr, nullptr);
}

}  // namespace rookery::opencl
