#include <fmt/format.h>

#include <algorithm>
#include <iterator>

#include "kernels/core/error.hpp"
#include "kernels/opencl/device.hpp"

namespace rookery::opencl {
namespace {

std::string what_it_lacks(const Device& device) {
    return fmt::format("device {}, {}, lacks {}", device.gpu.ordinal, device.gpu.name, device.lacks);
}

Device asked_device(const std::vector<Device>& devices, Index number) {
    const auto refuse = [&](const std::string& cause) {
        return KeyError(
            "compute.device",
            fmt::format("compute.device = {}, but {}; `rookery devices` lists them all", number, cause));
    };
    if (number >= std::ssize(devices))
        throw refuse(fmt::format("the last OpenCL device is number {}", devices.size() - 1));
    const Device& device = devices[static_cast<std::size_t>(number)];
    if (!device.lacks.empty()) throw refuse(what_it_lacks(device));
    return device;
}

}  // namespace

Device choose_device(const DeviceList& found, std::optional<Index> asked, int node_rank) {
    if (asked && !found.devices.empty()) return asked_device(found.devices, *asked);
    std::vector<Device> usable;
    std::string causes = found.why_none;
    for (const Device& device : found.devices) {
        if (device.lacks.empty()) {
            usable.push_back(device);
        } else {
            causes += (causes.empty() ? "" : "; ") + what_it_lacks(device);
        }
    }
    if (usable.empty()) {
        throw KeyError("compute.backend",
                       fmt::format("compute.backend = opencl, but no device can be used: {}; "
                                   "set compute.backend=cpu to run without one",
                                   causes));
    }
    if (std::ranges::any_of(usable, &Device::is_gpu))
        std::erase_if(usable, [](const Device& device) { return !device.is_gpu; });
    return usable[static_cast<std::size_t>(node_rank) % usable.size()];
}

Device assumed_device() {
    const cuda::Gpu gpu{.name = "an OpenCL device (assumed)",
                        .uuid = "",
                        .multiprocessors = 64,
                        .memory_bytes = Index{16} << 30,
                        .warp_size = 1,
                        .has_cooperative_launch = false};
    return {gpu, "", true, ""};
}

}  // namespace rookery::opencl
