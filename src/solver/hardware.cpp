#include "src/solver/hardware.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <cstdlib>
#include <map>

#include "kernels/cpu/backend.hpp"
#include "kernels/cpu/processor.hpp"
#include "kernels/cuda/backend.hpp"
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

}  // namespace

std::string Hardware::description() const {
    if (kind == BackendKind::cuda) return gpu.name;
    return fmt::format("{} ({}, {})", cpu::processor_name(), counted(threads, "thread"), cpu::name_of(simd));
}

std::unique_ptr<Backend> Hardware::make_backend() const {
    if (kind == BackendKind::cuda) return cuda::make_backend(gpu);
    return std::make_unique<cpu::Backend>(threads, simd);
}

NodeShare share_of_node(const mpi::Communicator& ranks) { return share_of(ranks.node()); }

Hardware claim_hardware(const ComputeRules& rules, const RunContext& context) {
    const mpi::Communicator node = context.ranks().node();
    const NodeShare node_share = context.node_share() ? *context.node_share() : share_of(node);
    if (rules.backend == BackendKind::cpu) return cpu_hardware(rules, node_share, "");

    const cuda::GpuList census = cuda::find_gpus();
    if (census.gpus.empty() && rules.backend == BackendKind::cuda) {
        throw KeyError("compute.backend", fmt::format("compute.backend = cuda, but there is no GPU: {}; set "
                                                      "compute.backend=cpu to run without one",
                                                      census.why_none));
    }
    context.check_all_ranks();
    if (const auto without = std::ranges::count(context.ranks().allgather(census.gpus.size()), 0);
        without > 0) {
        if (without < context.ranks().size()) {
            context.console().warn(
                fmt::format("{} of {} ranks found no GPU, so all run on the CPU and the other ranks' GPUs "
                            "stand idle. `rookery "
                            "devices` shows which, and compute.backend=cuda makes this an error",
                            without, context.ranks().size()));
        }
        return cpu_hardware(rules, node_share,
                            census.gpus.empty() ? census.why_none : "another rank has none");
    }

    const int ordinal = mpi::gpu_for(node_share.rank, static_cast<int>(census.gpus.size()));
    Hardware hardware = gpu_hardware(census.gpus[static_cast<std::size_t>(ordinal)]);
    hardware.gpus_are_shared = mpi::nccl_sees_shared_gpu(context.ranks(), node, hardware.gpu.bus_id);
    const Index sharers = context.node_share() ? divide_up(node_share.ranks, std::ssize(census.gpus))
                                               : mpi::ranks_on_gpu(node, hardware.gpu.uuid);
    hardware.memory_bytes = cuda::free_memory(hardware.gpu) / sharers;
    if (!hardware.gpus_are_shared) leave_room_for_nccl(hardware, context.ranks().size());
    return hardware;
}

Hardware assume_hardware(const ComputeRules& rules, int ranks) {
    const cuda::GpuList census = rules.backend == BackendKind::cpu ? cuda::GpuList{} : cuda::find_gpus();
    if (census.gpus.empty() && rules.backend != BackendKind::cuda)
        return cpu_hardware(rules, share_of(mpi::Communicator()), census.why_none);
    Hardware hardware = gpu_hardware(census.gpus.empty() ? cuda::Gpu::typical() : census.gpus.front());
    leave_room_for_nccl(hardware, ranks);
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
