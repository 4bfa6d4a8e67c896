// These are the subcommands. Every rank makes the call, and rank 0 prints. They throw Error.
#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "mpi/communicator.hpp"
#include "rookery/types.hpp"
#include "src/problems/knapsack/knapsack_recipe.hpp"

namespace rookery::cli {

/// Holds the flags that `knapsack` shares with the `mkp` program, as they were typed.
struct MkpFlags {
    std::map<std::string, std::optional<std::string>> settings;  ///< Each is under the key that it sets.
    std::optional<std::string> stall;
};

struct Arguments {
    std::vector<std::string> words;  ///< A file's name comes first, and then KEY=VALUE overrides.
    bool json = false;
    bool quiet = false;
    bool overwrite = false;
    bool resume = false;
    bool dry_run = false;
    std::optional<int> ranks;
    bool config = false;
    bool position = false;
    bool parameters = false;
    bool residuals = false;
    bool front = false;
    std::string data;
    std::string formula;
    bool source = false;
    std::string at;
    std::string output;
    std::vector<std::string> only;
    int repeats = 3;
    bool markdown = false;
    bool statistics = false;
    MkpFlags mkp;
    KnapsackRecipe recipe;

    /// Separates the configuration file from the overrides. Throws InputError if there are two files.
    Request request() const;
};

Status run_command(const Arguments& arguments, const mpi::Communicator& world);
Status fit_command(const Arguments& arguments, const mpi::Communicator& world);
Status resume_command(const Arguments& arguments, const mpi::Communicator& world);
Status show_command(const Arguments& arguments, const mpi::Communicator& world);
Status eval_command(const Arguments& arguments, const mpi::Communicator& world);
Status knapsack_command(const Arguments& arguments, const mpi::Communicator& world);
Status generate_knapsack_command(const Arguments& arguments, const mpi::Communicator& world);
Status study_command(const Arguments& arguments, const mpi::Communicator& world);
Status list_command(const Arguments& arguments, const mpi::Communicator& world);
Status devices_command(const Arguments& arguments, const mpi::Communicator& world);
Status bench_command(const Arguments& arguments, const mpi::Communicator& world);

}  // namespace rookery::cli
