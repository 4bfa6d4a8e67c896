#include "src/driver/loaded_run.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "src/config/fingerprints.hpp"
#include "src/config/keys.hpp"
#include "src/driver/shared_inputs.hpp"
#include "src/solver/compile_once.hpp"

namespace rookery {
namespace {

/// Each rank has its own command line, its own arrays from a caller, and its own copy of a library or of a
/// saved run. A difference in one of them would give a wrong answer or a hang.
void require_agreement(const Config& config, const RunContext& context) {
    context.check_all_ranks();
    if (context.ranks().size() == 1) return;
    std::string own;
    for (const auto& [key, fingerprint] : fingerprints(config.parameters, config.inputs)) {
        if (!has_flag(key, &Key::may_differ_by_rank)) own += fmt::format("{} = {}\n", key, fingerprint);
    }
    own += config.output.wanted ? "output.file = a file\n" : "output.file = none\n";
    std::string roots = own;
    context.ranks().broadcast(roots);
    if (own != roots) {
        const auto differs = static_cast<std::size_t>(std::ranges::mismatch(own, roots).in1 - own.begin());
        const std::size_t start = differs == 0 ? 0 : own.rfind('\n', differs - 1) + 1;
        const auto line = [&](const std::string& text) {
            return text.substr(start, text.find('\n', start) - start);
        };
        throw InputError(
            fmt::format("the ranks' settings or files differ: this one has {:.200}, and rank 0 has {:.200}",
                        line(own), line(roots)));
    }
    context.check_all_ranks();
}

}  // namespace

LoadedRun::LoadedRun(const Entries& entries, Inputs inputs, const RunContext& context, const Check& check)
    : monitor(context), config(load(entries, std::move(inputs), context, check)) {
    context.check_all_ranks();
    for (const std::string& warning : config.warnings) context.console().warn(warning);
}

Config LoadedRun::load(const Entries& entries, Inputs inputs, const RunContext& context, const Check& check) {
    const mpi::Communicator& ranks = context.ranks();
    const std::set<std::string> not_read = keys_in_memory(inputs);
    if (!ranks.is_root()) inputs = receive_inputs(entries, std::move(inputs), ranks);
    const auto prepare = [&](Config& loaded) {
        if (ranks.is_root()) send_inputs(entries, loaded.inputs, not_read, ranks);
        if (check) check(loaded);
        require_agreement(loaded, context);
        hardware = context.claim(loaded.compute);
        loaded.backend = hardware.kind_for_defaults();
        monitor.watch(loaded);
        if (!loaded.kind->user_code().empty()) context.watchdog().enter(Watchdog::Phase::awaiting);
        compile_once(ranks, hardware, [&] {
            context.watchdog().enter(Watchdog::Phase::set_up);
            loaded.kind->compile(loaded, hardware, monitor);
            context.watchdog().enter(Watchdog::Phase::set_up);
        });
    };
    return resolve(entries, std::move(inputs), prepare, [&context] { context.watchdog().check_set_up(); });
}

}  // namespace rookery
