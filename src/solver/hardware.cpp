#include "src/solver/hardware.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <cstdlib>
#include <map>

#include "kernels/cpu/backend.hpp"
#include "kernels/cpu/processor.hpp"
#include "kernels/cuda/backend.hpp"
#include "kernels/opencl/backend.hpp"
#include "kernels/opencl/device.hpp"
#include "kernels/system/wording.hpp"
#include "mpi/binding.hpp"

namespace rookery {
namespace {

NodeShare share_of(const mpi::Communicator& node) {
    int cores = mpi::fair_cores(node, cpu::allowed_cores());
    if (const int quota = cpu::core_quota(); quota > 0) cores = std::clamp(quota / node.size(), 1, cores);
    if (const char* asked = std::getenv("OMP_NUM_THREADS"); asked != nullptr && std::atoi(asked) > 0) {
        cores = std::atoi(asked);
    }
    return {node.rank(), node.size(), cores};
}

Hardware cpu_hardware(const ComputeRules& rules, NodeShare node_share, std::string why) {
    Hardware hardware;
    hardware.threads = static_cast<int>(rules.threads.value_or(node_share.cores));
    hardware.simd = cpu::widest_simd();
    hardware.why_cpu = std::move(why);
    hardware.memory_bytes = cpu::available_memory() / node_share.ranks;
    return hardware;
}

Hardware gpu_hardware(cuda::Gpu gpu) {
    Hardware hardware;
    hardware.kind = BackendKind::cuda;
    hardware.memory_bytes = gpu.memory_bytes;
    hardware.gpu = std::move(gpu);
    return hardware;
}

void leave_room_for_nccl(Hardware& hardware, int ranks) {
    hardware.memory_bytes = greatest<Index>(hardware.memory_bytes - mpi::nccl_reserve_bytes(ranks), 0);
}

Hardware opencl_hardware(const opencl::Device& device) {
    Hardware hardware = gpu_hardware(device.gpu);
    hardware.kind = BackendKind::opencl;
    hardware.is_processor = !device.is_gpu;
    if (hardware.is_processor) hardware.memory_bytes = least(hardware.memory_bytes, cpu::available_memory());
    return hardware;
}

/// OpenCL does not say how much of a device's memory is free, so its ranks share out the whole.
Hardware choose_opencl_hardware(const ComputeRules& rules, const mpi::Communicator& ranks,
                                const mpi::Communicator& node, const std::optional<NodeShare>& given_share) {
    Hardware hardware = opencl_hardware(opencl::choose_device(opencl::find_devices(), rules.device,
                                                              given_share ? given_share->rank : node.rank()));
    // All ranks must resolve the same defaults, even if only some have a GPU.
    hardware.is_processor = !ranks.any(!hardware.is_processor);
    hardware.memory_bytes /= given_share ? given_share->ranks : mpi::ranks_on_gpu(node, hardware.gpu.uuid);
    return hardware;
}

Hardware assume_opencl_hardware(const ComputeRules& rules) {
    const opencl::DeviceList found = opencl::find_devices();
    Hardware hardware = opencl_hardware(
        found.devices.empty() ? opencl::assumed_device() : opencl::choose_device(found, rules.device, 0));
    hardware.memory_bytes = rules.memory.value_or(hardware.memory_bytes);
    return hardware;
}

Hardware choose_hardware(const ComputeRules& rules, const mpi::Communicator& ranks,
                         const std::optional<NodeShare>& given_share) {
    const auto node = ranks.node();
    const NodeShare share = given_share ? *given_share : share_of(*node);
    if (rules.backend == BackendKind::cpu) return cpu_hardware(rules, share, "");
    if (rules.backend == BackendKind::opencl) return choose_opencl_hardware(rules, ranks, *node, given_share);

    const cuda::GpuList found = cuda::find_gpus();
    if (found.gpus.empty() && rules.backend == BackendKind::cuda) {
        throw KeyError("compute.backend", fmt::format("compute.backend = cuda, but there is no GPU: {}; set "
                                                      "compute.backend=cpu to run without one",
                                                      found.why_none));
    }
    ranks.check_all_ranks();
    if (const auto without = std::ranges::count(ranks.allgather(found.gpus.size()), 0); without > 0) {
        Hardware hardware =
            cpu_hardware(rules, share, found.gpus.empty() ? found.why_none : "another rank has none");
        if (without < ranks.size()) hardware.ranks_without_gpu = static_cast<int>(without);
        return hardware;
    }

    const int ordinal = mpi::gpu_for(share.rank, static_cast<int>(found.gpus.size()));
    Hardware hardware = gpu_hardware(found.gpus[static_cast<std::size_t>(ordinal)]);
    hardware.gpus_are_shared = mpi::nccl_sees_shared_gpu(ranks, *node, hardware.gpu.bus_id);
    const Index sharers = given_share ? divide_up(share.ranks, std::ssize(found.gpus))
                                      : mpi::ranks_on_gpu(*node, hardware.gpu.uuid);
    hardware.memory_bytes = cuda::free_memory(hardware.gpu) / sharers;
    if (!hardware.gpus_are_shared) leave_room_for_nccl(hardware, ranks.size());
    ranks.check_all_ranks();
    return hardware;
}

}  // namespace

std::string Hardware::description() const {
    if (kind != BackendKind::cpu) return gpu.name;
    return fmt::format("{} ({}, {})", cpu::processor_name(), counted(threads, "thread"), cpu::name_of(simd));
}

std::unique_ptr<Backend> Hardware::make_backend() const {
    if (kind == BackendKind::cuda) return cuda::make_backend(gpu);
    if (kind == BackendKind::opencl) return opencl::make_backend(gpu);
    return std::make_unique<cpu::Backend>(threads, simd);
}

NodeShare share_of_node(const mpi::Communicator& ranks) { return share_of(*ranks.node()); }

Hardware claim_hardware(const ComputeRules& rules, const mpi::Communicator& ranks,
                        const std::optional<NodeShare>& share) {
    Hardware hardware = choose_hardware(rules, ranks, share);
    // Every rank takes the least that any has, so that all choose the same grid.
    const Index free = std::ranges::min(ranks.allgather(hardware.memory_bytes));
    hardware.memory_bytes = least(free, rules.memory.value_or(free));
    return hardware;
}

Hardware assume_hardware(const ComputeRules& rules, int ranks) {
    if (rules.backend == BackendKind::opencl) return assume_opencl_hardware(rules);
    const cuda::GpuList found = rules.backend == BackendKind::cpu ? cuda::GpuList{} : cuda::find_gpus();
    const bool uses_cpu = found.gpus.empty() && rules.backend != BackendKind::cuda;
    Hardware hardware = uses_cpu
                            ? cpu_hardware(rules, share_of(mpi::serial_communicator()), found.why_none)
                            : gpu_hardware(found.gpus.empty() ? cuda::Gpu::typical() : found.gpus.front());
    if (!uses_cpu) leave_room_for_nccl(hardware, ranks);
    hardware.memory_bytes = rules.memory.value_or(hardware.memory_bytes);
    return hardware;
}

std::string describe_job(const Hardware& hardware, const mpi::Communicator& ranks) {
    if (ranks.size() == 1) return hardware.description();
    std::map<std::string, int> kinds;
    for (const std::string& description : ranks.allgather(hardware.description())) ++kinds[description];
    std::vector<std::string> parts;
    parts.reserve(kinds.size());
    for (const auto& [description, count] : kinds)
        parts.push_back(fmt::format("{} x {}", count, description));
    return fmt::format("{}", fmt::join(parts, ", "));
}

std::string describe_build() {
    const std::string toolkit = cuda::toolkit_version();
    return fmt::format("rookery {} ({}, {})", ROOKERY_VERSION, ROOKERY_COMPILER,
                       toolkit.empty() ? "CPU only: built without CUDA" : toolkit);
}

}  // namespace rookery
