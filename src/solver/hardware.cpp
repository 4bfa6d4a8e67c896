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

Seat seat_on(const mpi::Ranks& node) {
    int cores = mpi::fair_cores(node, cpu::allowed_cores());
    if (const int quota = cpu::core_quota(); quota > 0) cores = std::clamp(quota / node.size(), 1, cores);
    if (const char* asked = std::getenv("OMP_NUM_THREADS"); asked != nullptr && std::atoi(asked) > 0) {
        cores = std::atoi(asked);
    }
    return {node.rank(), node.size(), cores};
}

Hardware cpu_hardware(const ComputeRules& rules, Seat seat, std::string why) {
    Hardware hardware;
    hardware.threads = static_cast<int>(rules.threads.value_or(seat.cores));
    hardware.simd = cpu::widest_simd();
    hardware.why_cpu = std::move(why);
    hardware.memory_bytes = cpu::available_memory() / seat.ranks;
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

Seat seat_among(const mpi::Ranks& ranks) { return seat_on(ranks.node()); }

Hardware claim_hardware(const ComputeRules& rules, const Crew& crew) {
    const mpi::Ranks node = crew.ranks().node();
    const Seat seat = crew.seat() ? *crew.seat() : seat_on(node);
    if (rules.backend == BackendKind::cpu) return cpu_hardware(rules, seat, "");

    const cuda::Census census = cuda::find_gpus();
    if (census.gpus.empty() && rules.backend == BackendKind::cuda) {
        throw KeyError("compute.backend", fmt::format("compute.backend = cuda, but there is no GPU: {}; set "
                                                      "compute.backend=cpu to run without one",
                                                      census.why_none));
    }
    crew.confirm();
    if (const auto without = std::ranges::count(crew.ranks().gather_all(census.gpus.size()), 0); without > 0) {
        if (without < crew.ranks().size()) {
            crew.console().warn(fmt::format(
                "{} of {} ranks found no GPU, so all run on the CPU and the other ranks' GPUs stand idle. `rookery "
                "devices` shows which, and compute.backend=cuda makes this an error",
                without, crew.ranks().size()));
        }
        return cpu_hardware(rules, seat, census.gpus.empty() ? census.why_none : "another rank has none");
    }

    const int ordinal = mpi::gpu_for(seat.rank, static_cast<int>(census.gpus.size()));
    Hardware hardware = gpu_hardware(census.gpus[static_cast<std::size_t>(ordinal)]);
    hardware.gpus_are_shared = mpi::nccl_sees_shared_gpu(crew.ranks(), node, hardware.gpu.bus_id);
    const Index sharers = crew.seat() ? divide_up(seat.ranks, std::ssize(census.gpus))
                                      : mpi::ranks_on_gpu(node, hardware.gpu.uuid);
    hardware.memory_bytes = cuda::free_memory(hardware.gpu) / sharers;
    if (!hardware.gpus_are_shared) leave_room_for_nccl(hardware, crew.ranks().size());
    return hardware;
}

Hardware assume_hardware(const ComputeRules& rules, int ranks) {
    const cuda::Census census = rules.backend == BackendKind::cpu ? cuda::Census{} : cuda::find_gpus();
    if (census.gpus.empty() && rules.backend != BackendKind::cuda)
        return cpu_hardware(rules, seat_on(mpi::Ranks()), census.why_none);
    Hardware hardware = gpu_hardware(census.gpus.empty() ? cuda::Gpu::typical() : census.gpus.front());
    leave_room_for_nccl(hardware, ranks);
    return hardware;
}

std::string describe_job(const Hardware& hardware, const mpi::Ranks& ranks) {
    if (ranks.size() == 1) return hardware.description();
    std::map<std::string, int> kinds;
    for (const std::string& description : ranks.gather_all(hardware.description())) ++kinds[description];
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
