// Lets clang compile the kernels that are written for NVRTC, as code for an OpenCL driver. It is included
// before all else. C++ for OpenCL would not do, since it is C++17 and reserves names such as `half` and
// `local`, which objective files use.
#pragma once

#define __CUDACC_RTC__
#define ROOKERY_OPENCL_CODE

// As under NVRTC, every function is a device function.
#pragma clang force_cuda_host_device begin
#define __device__
#define __forceinline__ inline __attribute__((always_inline))
#define __global__ __attribute__((global))
#define __constant__ const
#define __align__(bytes) __attribute__((aligned(bytes)))

using size_t = decltype(sizeof(0));

__forceinline__ void* memcpy(void* to, const void* from, size_t bytes) {
    return __builtin_memcpy(to, from, bytes);
}

/// Every grid has one dimension.
struct RookeryGridNumber {
    unsigned x;
};

#ifdef __NVPTX__
#include "kernels/opencl/device/ptx.cuh"
#else
#include "kernels/opencl/device/spirv.cuh"
#endif

#include "kernels/opencl/device/libm.cuh"

__forceinline__ int __popc(unsigned word) { return __builtin_popcount(word); }
__forceinline__ int __ffs(int word) { return __builtin_ffs(word); }
