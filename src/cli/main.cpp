#include <CLI/CLI.hpp>

#include <iostream>
#include <map>

#include "mpi/communicator.hpp"
#include "mpi/session.hpp"
#include "src/cli/commands.hpp"
#include "src/driver/crash_report.hpp"
#include "src/driver/interruption.hpp"
#include "src/solver/hardware.hpp"

namespace rookery::cli {
namespace {

using Command = Status (*)(const Arguments&, const mpi::Communicator&);

constexpr const char* words_help = "a TOML file, then KEY=VALUE overrides; `rookery list` shows the keys";

class CommandLine {
  public:
    CommandLine() : app_("Rookery: a global optimiser for one GPU or a cluster of them.", "rookery") {
        app_.set_version_flag("--version", describe_build());
        app_.footer("Example: rookery run problem.name=rastrigin problem.dimensions=1000");
        app_.require_subcommand(0, 1);

        CLI::App* run = add("run", "solve a problem", run_command);
        run->add_option("settings", arguments_.words, words_help);
        add_run_flags(run);

        add_fit();
        add_knapsack();
        add_generate_knapsack();

        CLI::App* resume = add("resume", "go on from a run's file, on any number of ranks", resume_command);
        resume
            ->add_option("settings", arguments_.words,
                         "the HDF5 file, then stop.*, compute.* or output.* overrides")
            ->required();
        resume->add_flag("--quiet", arguments_.quiet, "print no plan and no progress");
        resume->add_flag("--overwrite", arguments_.overwrite, "replace another output.file if it exists");

        CLI::App* show = add("show", "print a run's file", show_command);
        show->add_option("file", arguments_.words, "the HDF5 file")->required()->expected(1);
        std::vector<CLI::Option*> views{show->get_option("--json")};
        const auto add_view = [&](const char* flag, bool& is_chosen, const char* meaning) {
            CLI::Option* view = show->add_flag(flag, is_chosen, meaning);
            for (CLI::Option* other : views) view->excludes(other);
            views.push_back(view);
        };
        add_view("--config", arguments_.config, "print its configuration");
        add_view("--position", arguments_.position, "print its best position");
        add_view("--parameters", arguments_.parameters,
                 "print a fit's parameters, errors and correlations as CSV");
        add_view("--residuals", arguments_.residuals, "print a fit's modelled values and residuals as CSV");
        add_view("--front", arguments_.front, "print the front of several objectives as CSV");

        CLI::App* eval = add("eval", "print the objective at one point", eval_command);
        eval->add_option("settings", arguments_.words, words_help);
        eval->add_option("--at", arguments_.at, "a file that holds the point")->required();

        CLI::App* study = add("study", "run a sweep over keys and seeds, to CSV", study_command);
        study->add_option("settings", arguments_.words, "the study's TOML file, then KEY=VALUE overrides")
            ->required();
        study->add_flag("--quiet", arguments_.quiet, "print no progress");
        study->add_flag("--overwrite", arguments_.overwrite,
                        "start afresh, and not from the CSV that is there");
        study->add_flag("--dry-run", arguments_.dry_run, "list the variations");

        add("list", "list the functions, algorithms and keys", list_command)
            ->add_flag("--markdown", arguments_.markdown, "print the manual's page of keys")
            ->excludes("--json");
        add("devices", "list what each rank can compute on", devices_command);

        CLI::App* bench = add("bench", "time the solver on this machine", bench_command);
        bench->add_option("settings", arguments_.words, "KEY=VALUE overrides, such as compute.backend=cpu");
        bench->add_option("--only", arguments_.only, "time just this size, such as 1024x1000, or `search`")
            ->allow_extra_args(false);
        bench->add_option("--repeats", arguments_.repeats, "runs to take the median of")
            ->check(CLI::Range(1, 1000));
    }

    Status carry_out(int argc, char** argv, const mpi::Session& session) {
        const mpi::Communicator& world = session.world();
        const bool speaks = world.is_root();
        try {
            app_.parse(argc, argv);
            if (const auto& fault = session.launch_fault()) throw Error(Status::bad_input, *fault);
            if (app_.get_subcommands().empty())
                throw Error(Status::bad_input, "no command is given\n" + app_.help());
            return commands_.at(app_.get_subcommands().front())(arguments_, world);
        } catch (const CLI::Success& answer) {
            if (speaks) app_.exit(answer);
            return Status::done;
        } catch (const CLI::ParseError& error) {
            if (speaks) std::cerr << "rookery: error: " << error.what() << "; see --help\n";
            return Status::bad_input;
        } catch (const Error& error) {
            if (speaks) std::cerr << "rookery: error: " << error.what() << '\n';
            return error.status();
        }
    }

  private:
    CLI::App* add(const std::string& name, const std::string& summary, Command command) {
        CLI::App* subcommand = app_.add_subcommand(name, summary);
        subcommand->add_flag("--json", arguments_.json, "print one JSON object");
        commands_[subcommand] = command;
        return subcommand;
    }

    void add_run_flags(CLI::App* run) {
        run->add_flag("--quiet", arguments_.quiet, "print no plan and no progress");
        run->add_flag("--overwrite", arguments_.overwrite, "replace output.file if it exists");
        run->add_flag("--resume", arguments_.resume, "go on from output.file if it exists")
            ->excludes("--overwrite");
        auto* dry = run->add_flag("--dry-run", arguments_.dry_run,
                                  "print the configuration, the grid and the memory");
        run->add_option("--ranks", arguments_.ranks, "plan for this many ranks")
            ->needs(dry)
            ->check(CLI::Range(1, 1 << 30));
    }

    void add_fit() {
        CLI::App* fit = add("fit", "fit a formula to a table, with standard errors", fit_command);
        fit->add_option("data", arguments_.data, "the table, whose header names its columns")->required();
        fit->add_option("formula", arguments_.formula, "such as \"y = a * exp(-k * t) + c\"")->required();
        fit->add_option("settings", arguments_.words, "KEY=VALUE overrides, such as problem.lower.k=0");
        add_run_flags(fit);
        fit->add_flag("--source", arguments_.source,
                      "print the formula as an objective file, and fit nothing")
            ->excludes("--json");
    }

    void add_knapsack() {
        CLI::App* knapsack = add("knapsack", "solve a multidimensional knapsack", knapsack_command);
        knapsack
            ->add_option("settings", arguments_.words,
                         "an OR-Library file or a CSV, then KEY=VALUE overrides")
            ->required();
        add_run_flags(knapsack);
        const auto add_setting = [&](const char* flags, const char* key, const std::string& meaning) {
            knapsack->add_option(flags, arguments_.mkp.settings[key], meaning + ": " + key);
        };
        add_setting("-m", "stop.iterations", "iterations");
        knapsack->add_option("-s", arguments_.mkp.stall,
                             "iterations without a new leader (0: no limit): stop.stall");
        add_setting("-n", "algorithm.population", "particles on an island");
        add_setting("-w", "algorithm.inertia", "inertia");
        add_setting("-1", "algorithm.c1", "pull of a particle's own best");
        add_setting("-2", "algorithm.c2", "pull of its neighbourhood's best");
        add_setting("-p,-P", "algorithm.penalty", "use the classic penalty, on one island");
        add_setting("-v", "algorithm.velocity_limit", "the velocity limit");
        knapsack->add_flag("-V", arguments_.statistics, "print statistics");
    }

    void add_generate_knapsack() {
        CLI::App* generate = add("generate-knapsack", "write a random knapsack, by Chu and Beasley's recipe",
                                 generate_knapsack_command);
        generate->remove_option(generate->get_option("--json"));
        KnapsackRecipe& recipe = arguments_.recipe;
        const CLI::Range count(1LL, 1LL << 40);
        generate->add_option("-n,--items", recipe.items, "how many items")->required()->check(count);
        generate->add_option("-m,--constraints", recipe.constraints, "how many constraints")
            ->required()
            ->check(count);
        generate->add_option("--tightness", recipe.tightness,
                             "each capacity's share of its weights' sum (0.25)");
        generate->add_option("--seed", recipe.seed, "fixes the instance (1)")->check(CLI::NonNegativeNumber);
        generate->add_option("-o,--output", arguments_.output, "the file to write (stdout)");
        generate->add_flag("--overwrite", arguments_.overwrite, "replace the file if it exists");
    }

    CLI::App app_;
    Arguments arguments_;
    std::map<const CLI::App*, Command> commands_;
};

}  // namespace
}  // namespace rookery::cli

int main(int argc, char** argv) {
    // Signals are caught before MPI starts. That can take long on a cluster, and a signal during it must not
    // end the job.
    const std::string_view command = argc > 1 ? argv[1] : "";
    if (command == "run" || command == "fit" || command == "resume" || command == "knapsack" ||
        command == "study")
        rookery::catch_interruptions();
    rookery::report_crashes();
    try {
        const rookery::mpi::Session session(argc, argv);
        const rookery::Status status = rookery::cli::CommandLine().carry_out(argc, argv, session);
        std::cout.flush();
        return static_cast<int>(status);
    } catch (const std::exception& error) {
        std::cerr << "rookery: error: " << error.what() << '\n';
        return static_cast<int>(rookery::Status::failure);
    }
}
