#pragma once

#include <cuda_runtime_api.h>
#include <fmt/format.h>

#include <stdexcept>

namespace rookery::cuda {

inline void check(cudaError_t status, const char* call, const char* file, int line) {
    if (status == cudaSuccess) return;
    throw std::runtime_error(
        fmt::format("{} failed at {}:{}: {}", call, file, line, cudaGetErrorString(status)));
}

}  // namespace rookery::cuda

#define ROOKERY_CUDA_CHECK(call) ::rookery::cuda::check(call, #call, __FILE__, __LINE__)
