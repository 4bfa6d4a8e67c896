// This is the only place where the back end and the precision turn from values into template arguments.
#pragma once

#include "kernels/cpu/evaluator.hpp"
#include "kernels/cpu/launchers.hpp"
#include "kernels/cuda/evaluator.hpp"
#include "kernels/cuda/launchers.hpp"
#include "kernels/islands/archipelago.hpp"
#include "kernels/islands/setup.hpp"

namespace rookery {

/// Returns use(device), where the device is the back end cast to the class that has its launchers. The
/// OpenCL back end has CUDA's.
template <class Use>
auto on_device(Backend& backend, Use use) {
    if (backend.kind() != BackendKind::cpu) return use(static_cast<cuda::Backend&>(backend));
    return use(static_cast<cpu::Backend&>(backend));
}

template <template <class Real, class Device> class Islands, class... More>
std::unique_ptr<Archipelago> instantiate(Backend& backend, const IslandSetup& setup, More... more) {
    return on_device(backend, [&]<class Device>(Device& device) -> std::unique_ptr<Archipelago> {
        if (setup.precision == Precision::single)
            return std::make_unique<Islands<float, Device>>(device, setup, more...);
        return std::make_unique<Islands<double, Device>>(device, setup, more...);
    });
}

}  // namespace rookery
