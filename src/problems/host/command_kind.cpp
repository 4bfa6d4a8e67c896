// This kind of problem is another program, which either serves many points or is run for each.
#include <fmt/ranges.h>

#include <cstdlib>

#include "src/problems/constant_keys.hpp"
#include "src/problems/host/host_kind.hpp"
#include "src/problems/host/simulation.hpp"
#include "src/problems/host/worker.hpp"
#include "src/problems/registry.hpp"
#include "src/problems/table_keys.hpp"
#include "src/readers/file_digest.hpp"
#include "src/readers/text.hpp"

namespace rookery {
namespace {

/// The command reads the table itself, in whatever format. Its hash tells a resumed run whether it has
/// changed.
std::optional<std::string> table_for_a_command(const LoadContext& context) {
    for (const Key& key : table_option_keys()) {
        if (context.parameters.has(key.name))
            throw KeyError(key.name,
                           key.name + " has no effect with problem.command, which reads its table itself");
    }
    constexpr const char* key = "problem.data";
    if (!context.parameters.has(key)) return std::nullopt;
    context.inputs.texts.erase(key);
    context.from_file(key, context.inputs.texts, digest_of_file);
    return context.parameters.text(key);
}

class CommandKind final : public HostKind {
  public:
    void load(const LoadContext& context) override {
        Parameters& parameters = context.parameters;
        if (parameters.find<std::string>("algorithm.name") == auto_name)
            parameters.set_default("problem.cache", true);
        load_common(context, "problem.command");
        command_ = {std::get<std::vector<std::string>>(parameters.at("problem.command")),
                    parameters.text("problem.folder"),
                    parameters.find<double>("problem.timeout"),
                    given_constants(parameters),
                    table_for_a_command(context),
                    context.problem.objective.constraints,
                    value_count(context.problem)};
        if (parameters.has("problem.template")) parameters.set_default("problem.once", true);
        if (parameters.find<bool>("problem.once").value_or(false)) return load_simulation(context);
        for (const char* key : {"problem.template", "problem.scratch", "problem.keep_failed"})
            refuse_idle_key(parameters, key, "problem.once");
    }

    std::string name(const Parameters& /*parameters*/) const override {
        return fmt::format("`{}`", fmt::join(command_.words, " "));
    }

  private:
    void load_simulation(const LoadContext& context) {
        constexpr const char* key = "problem.template";
        const Parameters& parameters = context.parameters;
        std::optional<SourceFile> deck;
        if (parameters.has(key))
            deck = {parameters.text(key), context.from_file(key, context.inputs.texts, read_text)};
        simulation_ = std::make_shared<const SimulationInputs>(command_, context.problem, deck);
        if (const auto unused = simulation_->unused_coordinates(); deck && !unused.empty()) {
            context.warnings.push_back(fmt::format(
                "neither problem.template nor problem.command has a field for {}", listed_names(unused)));
        }
        const char* temporary = std::getenv("TMPDIR");
        scratch_parent_ = parameters.find<std::string>("problem.scratch")
                              .value_or(temporary != nullptr && *temporary != '\0' ? temporary : "/tmp");
        most_kept_ = parameters.find<Index>("problem.keep_failed").value_or(most_kept_);
    }

    std::unique_ptr<PointScorer> make_scorer(const Problem& problem, WorkerNumber worker) override {
        if (!simulation_) return start_worker(command_, problem.dimensions, worker);
        if (!scratch_) scratch_ = std::make_shared<ScratchSpace>(scratch_parent_, most_kept_);
        return make_simulation(simulation_, scratch_, worker);
    }

    Command command_;

    // These serve only problem.once.
    std::shared_ptr<const SimulationInputs> simulation_;
    std::shared_ptr<ScratchSpace> scratch_;
    std::filesystem::path scratch_parent_;
    Index most_kept_ = 10;
};

}  // namespace

ProblemKindInfo command_kind() {
    using enum KeyType;
    return {
        HostKind::with_host_keys(
            {{.name = "problem.command",
              .type = words,
              .meaning = "a program that reads one point per line and answers each with `value [violation]`",
              .folder_key = "problem.folder"},
             {.name = "problem.folder",
              .type = path,
              .meaning = "where the command runs (the folder of the file that names it)",
              .may_change_on_resume = true,
              .may_differ_by_rank = true},
             {.name = "problem.timeout",
              .type = number,
              .meaning = "seconds to wait for the command's answer before the point fails (no limit)",
              .least = 1e-3,
              .may_change_on_resume = true},
             {"problem.once", flag,
              "whether the command is run for each point, in a scratch folder (true with problem.template)"},
             {"problem.template", path, "a file with `{name}` fields, which is filled in for each point"},
             {.name = "problem.scratch",
              .type = path,
              .meaning = "where the scratch folders are made (`$TMPDIR`, or `/tmp`)",
              .may_change_on_resume = true,
              .may_differ_by_rank = true},
             {.name = "problem.keep_failed",
              .type = integer,
              .meaning = "how many failed points' scratch folders each rank keeps (10)",
              .least = 0,
              .may_change_on_resume = true},
             {"problem.constants.NAME", number, "a number that the command is given as NAME"}}),
        make_kind<CommandKind>};
}

}  // namespace rookery
