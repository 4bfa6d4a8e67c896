#include "src/driver/dry_run.hpp"

#include "kernels/cuda/backend.hpp"
#include "src/driver/checkpoint.hpp"
#include "src/driver/plan.hpp"
#include "src/driver/run.hpp"
#include "src/driver/run_monitor.hpp"
#include "src/driver/save_estimate.hpp"

namespace rookery {
namespace {

/// Finds the errors that only the GPU's compiler sees in a user's file. It needs no GPU.
void compile_for_the_gpu(const cuda::Backend& backend, const std::string& code) try {
    backend.compile_programs();
} catch (const CompileError& error) {
    throw InputError(fmt::format("{} does not compile for the GPU:\n{}", code, error.what()));
}

}  // namespace

DryRun dry_run(const Request& request, int ranks, const RunContext& context) {
    Entries entries = gather_entries(request.config_file, request.overrides);
    check_resume_flag(request, entries);
    std::optional<Checkpoint> saved;
    if (const auto output = output_of(entries); request.resume && output && std::filesystem::exists(*output))
        entries = saved.emplace(*output).with_former_defaults(entries);
    Hardware hardware;
    RunMonitor monitor(context);
    const Config config = resolve(entries, {}, [&](Config& loaded) {
        hardware = assume_hardware(loaded.compute, ranks);
        const bool gpu_is_elsewhere = hardware.kind != BackendKind::cpu && hardware.gpu.uuid.empty();
        loaded.backend = hardware.kind_for_defaults();
        monitor.watch(loaded);
        loaded.kind->compile(
            loaded, gpu_is_elsewhere ? assume_hardware({.backend = BackendKind::cpu}) : hardware, monitor);
        context.watchdog().enter(Watchdog::Phase::set_up);
    });
    if (saved) saved->require_same_run(config, true);
    const mpi::Grid grid = choose_grid(config, hardware, ranks);
    const RankResources resources(config, hardware, grid, 0);
    const Index bytes = resources.memory_bytes();
    if (const std::string code = config.kind->user_code(); hardware.kind != BackendKind::cpu && !code.empty())
        compile_for_the_gpu(static_cast<const cuda::Backend&>(resources.backend()), code);

    std::vector<std::string> warnings = config.warnings;
    if (const auto shortage = memory_shortage(config, hardware, grid, bytes))
        warnings.push_back("on this machine, " + *shortage);
    for (const std::string& warning : plan_warnings(config, hardware, grid)) warnings.push_back(warning);
    std::string plan = describe_plan(config, hardware, hardware.description(), grid, bytes);
    if (config.output.wanted) {
        const SaveAllowance allowance(config, 0);
        const SaveSize size = bound_on_save(config, resources);
        plan += "\n" + allowance.describe(size);
        if (const auto warning = allowance.warning(size)) warnings.push_back(*warning);
    }
    try {
        if (config.output.wanted && !config.output.file.empty()) {
            OutputFile::check(config.output.file, request.overwrite || request.resume);
        }
    } catch (const InputError& error) {
        warnings.emplace_back(error.what());
    }
    return {to_toml(config.parameters),
            plan,
            hardware.backend_name(),
            grid.ranks(),
            grid.rank_groups,
            grid.slices,
            grid.replicas,
            bytes,
            warnings};
}

}  // namespace rookery
