#include "kernels/cuda/compile_target.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "kernels/core/error.hpp"

namespace rookery::cuda {

CompileTarget choose_compile_target(int architecture, std::span<const int> supported) {
    int newest = 0;
    for (const int candidate : supported) {
        if (candidate <= architecture) newest = std::max(newest, candidate);
    }
    if (newest == 0) {
        const int oldest = std::ranges::min(supported);
        throw InputError(
            fmt::format("the GPU has compute capability {}.{}, but this CUDA toolkit compiles only for {}.{} "
                        "and later; use a newer GPU, or set compute.backend=cpu",
                        architecture / 10, architecture % 10, oldest / 10, oldest % 10));
    }
    return {newest, newest != architecture};
}

}  // namespace rookery::cuda
