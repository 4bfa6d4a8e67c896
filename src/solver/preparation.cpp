#include "src/solver/preparation.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "kernels/objective/preparation.hpp"

namespace rookery {
namespace {

/// Each rank reads the files itself, and a stale copy on one node would give a wrong answer or a hang.
void require_agreement(const Config& config, const Crew& crew) {
    crew.confirm();
    if (crew.ranks().size() == 1) return;
    std::string own;
    for (const auto& [key, print] : fingerprints(config.parameters, config.inputs)) {
        const bool is_local = key == "compute.threads" || key == "problem.folder" || key == "output.file";
        if (!is_local) own += fmt::format("{} = {}\n", key, print);
    }
    own += config.output.wanted ? "output.file = a file\n" : "output.file = none\n";
    std::string roots = own;
    crew.ranks().broadcast(roots);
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
    crew.confirm();
}

}  // namespace

Prepared::Prepared(const Entries& entries, Inputs inputs, const Crew& crew, const Check& check)
    : config(resolve(
          entries, std::move(inputs),
          [&](Config& loaded) {
              if (check) check(loaded);
              require_agreement(loaded, crew);
              hardware = claim_hardware(loaded.compute, crew);
              // The least of any rank, so that all choose the same grid.
              const Index free = std::ranges::min(crew.ranks().gather_all(hardware.memory_bytes));
              hardware.memory_bytes = least(free, loaded.compute.memory.value_or(free));
              prepare_objective(loaded, hardware, &crew);
          },
          [&crew] { crew.watchdog().check_set_up(); })) {
    crew.confirm();
    for (const std::string& warning : config.warnings) crew.console().warn(warning);
}

void Prepared::start_host_objective(const Crew& crew) {
    if (config.problem.objective.traits.form != Form::host) return;
    // A worker may be large, so none is started that would never be dealt a point.
    const Index points = divide_up(config.population * config.islands.count, crew.ranks().size());
    hardware.threads = static_cast<int>(least<Index>(hardware.threads, points));
    dealer = std::make_shared<Dealer>(config.host, config.problem, crew.ranks(), hardware.threads);
    config.problem.objective.host = dealer;
    crew.confirm();
}

void prepare_objective(Config& config, const Hardware& hardware, const Crew* crew) {
    if (!config.parameters.has("problem.source")) return;
    const auto announce = [&](const std::string& place) {
        if (crew == nullptr) return;
        crew->watchdog().check_set_up();
        crew->watchdog().enter(Watchdog::Stage::trial,
                               fmt::format("{}, tried at {},", user_code_of(config.parameters), place),
                               config.parameters.find<double>("stop.seconds").value_or(HUGE_VAL));
    };
    prepare_objective_file(*hardware.make_backend(), config.compute.precision, config.problem, announce);
    if (crew != nullptr) crew->watchdog().enter(Watchdog::Stage::set_up);
}

std::string user_code_of(const Parameters& parameters) {
    for (const char* key : {"problem.source", "problem.library"}) {
        if (parameters.has(key)) return "the objective " + parameters.text(key);
    }
    return "";
}

}  // namespace rookery
