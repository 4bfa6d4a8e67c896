// Implements the subcommand `devices`.
#include <fmt/format.h>
#include <unistd.h>

#include <array>

#include "kernels/opencl/device.hpp"
#include "kernels/system/wording.hpp"
#include "src/cli/commands.hpp"
#include "src/cli/printing.hpp"
#include "src/solver/hardware.hpp"

namespace rookery::cli {
namespace {

std::string host_name() {
    std::array<char, 256> name{};
    gethostname(name.data(), name.size() - 1);
    return name.data();
}

/// Returns the devices that this rank sees, and the one that a run would use.
Json own_devices(const RunContext& context) {
    const Hardware cpu = context.claim({.backend = BackendKind::cpu});
    context.check_all_ranks();
    const Hardware chosen = context.claim({});
    const cuda::GpuList found = cuda::find_gpus();
    Json gpus = Json::array();
    for (const cuda::Gpu& gpu : found.gpus) {
        gpus.push_back({{"ordinal", gpu.ordinal},
                        {"name", gpu.name},
                        {"uuid", gpu.uuid},
                        {"architecture", gpu.architecture},
                        {"multiprocessors", gpu.multiprocessors},
                        {"memory_bytes", gpu.memory_bytes},
                        {"bound", chosen.kind == BackendKind::cuda && chosen.gpu.ordinal == gpu.ordinal}});
    }
    const opencl::DeviceList for_opencl = opencl::find_devices();
    Json devices = Json::array();
    for (const opencl::Device& device : for_opencl.devices) {
        devices.push_back({{"number", device.gpu.ordinal},
                           {"name", device.gpu.name},
                           {"platform", device.platform},
                           {"is_gpu", device.is_gpu},
                           {"memory_bytes", device.gpu.memory_bytes},
                           {"lacks", device.lacks}});
    }
    return {
        {"rank", context.ranks().rank()}, {"host", host_name()},    {"backend", chosen.backend_name()},
        {"cpu", cpu.description()},       {"threads", cpu.threads}, {"gpus", gpus},
        {"why_no_gpu", found.why_none},   {"opencl", devices},      {"why_no_opencl", for_opencl.why_none}};
}

std::string devices_text(const Json& rank) {
    const auto text = [](const Json& value) { return value.get<std::string>(); };
    std::string lines = fmt::format("rank {} on {} uses {}\n  cpu    {}\n", rank["rank"].dump(),
                                    text(rank["host"]), text(rank["backend"]), text(rank["cpu"]));
    for (const Json& gpu : rank["gpus"]) {
        lines += fmt::format("  gpu {}  {}, sm_{}, {}{}\n", gpu["ordinal"].dump(), text(gpu["name"]),
                             gpu["architecture"].dump(), readable_bytes(gpu["memory_bytes"]),
                             gpu["bound"] ? " (this rank's)" : "");
    }
    if (rank["gpus"].empty()) lines += fmt::format("  no GPU: {}\n", text(rank["why_no_gpu"]));
    for (const Json& device : rank["opencl"]) {
        lines += fmt::format("  opencl {}  {}, {}, {}{}\n", device["number"].dump(), text(device["name"]),
                             text(device["platform"]), readable_bytes(device["memory_bytes"]),
                             text(device["lacks"]).empty() ? "" : "; it lacks " + text(device["lacks"]));
    }
    if (rank["opencl"].empty()) lines += fmt::format("  no OpenCL device: {}\n", text(rank["why_no_opencl"]));
    return lines;
}

}  // namespace

Status devices_command(const Arguments& arguments, const mpi::Communicator& world) {
    const RunContext context(world, true);
    return context.run_collectively([&] {
        const std::string mine = own_devices(context).dump();
        context.check_all_ranks();
        Json ranks = Json::array();
        for (const std::string& rank : context.ranks().allgather(mine)) ranks.push_back(Json::parse(rank));
        if (arguments.json) {
            print_json(context, {{"build", describe_build()}, {"ranks", ranks}});
        } else {
            print(context, describe_build() + "\n");
            for (const Json& rank : ranks) print(context, devices_text(rank));
        }
        return Status::done;
    });
}

}  // namespace rookery::cli
