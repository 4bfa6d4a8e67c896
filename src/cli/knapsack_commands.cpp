// Implements the subcommands `knapsack` and `generate-knapsack`.
#include <fmt/format.h>

#include <fstream>

#include "src/cli/commands.hpp"
#include "src/cli/printing.hpp"
#include "src/store/output_file.hpp"

namespace rookery::cli {
namespace {

/// Translates the flags of the `mkp` program into KEY=VALUE overrides.
std::vector<std::string> overrides_of(const MkpFlags& flags) {
    std::vector<std::string> words;
    for (const auto& [key, value] : flags.settings) {
        if (value) words.push_back(key + "=" + *value);
    }
    if (flags.settings.at("algorithm.penalty"))
        words.insert(words.end(), {"algorithm.constraints=penalty", "islands.count=1"});
    if (flags.stall == "0") {
        words.emplace_back("stop.stall=none");
    } else if (flags.stall) {
        // A stall is tested at an epoch's end, so only an epoch of one iteration counts it exactly.
        words.insert(words.end(), {"stop.stall=" + *flags.stall, "islands.interval=1"});
    }
    return words;
}

}  // namespace

Status knapsack_command(const Arguments& arguments, const mpi::Communicator& world) {
    Arguments run = arguments;
    run.words = overrides_of(arguments.mkp);
    // The prefix ./ keeps a name that begins with a quote from being parsed as a quoted string.
    const std::string& file = arguments.words.front();
    const std::string path = file == "random" ? file : (std::filesystem::path(".") / file).string();
    run.words.insert(run.words.begin(), "problem.knapsack=" + path);
    run.words.insert(run.words.end(), arguments.words.begin() + 1, arguments.words.end());
    return run_command(run, world);
}

Status generate_knapsack_command(const Arguments& arguments, const mpi::Communicator& world) {
    const RunContext context(world, true);
    return context.run_collectively([&] {
        const KnapsackRecipe& recipe = arguments.recipe;
        if (!(recipe.tightness >= 0 && recipe.tightness <= 1))
            throw InputError(fmt::format("--tightness {} is not from 0 to 1", recipe.tightness));
        if (arguments.output.empty()) {
            write_knapsack(recipe, [&](const std::string& text) { print(context, text); });
        } else if (context.ranks().is_root()) {
            OutputFile output(std::filesystem::absolute(arguments.output), arguments.overwrite,
                              {"--output", "--overwrite to replace it"});
            std::ofstream file(output.draft(), std::ios::binary);
            write_knapsack(recipe, [&](const std::string& text) {
                if (!(file << text << std::flush))
                    throw std::runtime_error("cannot write " + arguments.output);
            });
            file.close();
            output.publish();
        }
        return Status::done;
    });
}

}  // namespace rookery::cli
