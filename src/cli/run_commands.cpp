// Implements the subcommands `run`, `resume`, `show` and `eval`.
#include <fmt/format.h>
#include <fmt/ranges.h>

#include <cmath>

#include "src/cli/commands.hpp"
#include "src/cli/fit_output.hpp"
#include "src/cli/front_output.hpp"
#include "src/cli/result_output.hpp"
#include "src/driver/checkpoint.hpp"
#include "src/driver/dry_run.hpp"
#include "src/driver/evaluation.hpp"
#include "src/driver/run.hpp"
#include "src/problems/search_space.hpp"
#include "src/readers/text.hpp"
#include "src/store/run_file.hpp"

namespace rookery::cli {
namespace {

/// The plan is printed as comments, so that the whole output is a valid configuration file.
void print_dry_run(const RunContext& context, const DryRun& dry, bool as_json) {
    for (const std::string& warning : dry.warnings) context.console().warn(warning);
    if (as_json) {
        return print_json(context, {{"config", dry.toml},
                                    {"backend", dry.backend},
                                    {"ranks", dry.ranks},
                                    {"groups", dry.groups},
                                    {"slices", dry.slices},
                                    {"replicas", dry.replicas},
                                    {"memory_bytes", dry.memory_bytes}});
    }
    std::string comments = "# ";
    for (const char c : dry.plan) comments += c == '\n' ? std::string("\n# ") : std::string(1, c);
    print(context,
          fmt::format("{}\n# memory    {} bytes on a rank\n\n{}", comments, dry.memory_bytes, dry.toml));
}

}  // namespace

Request Arguments::request() const {
    Request request{.overwrite = overwrite, .quiet = quiet, .resume = resume};
    for (const std::string& word : words) {
        // A file may have an '=' in its name.
        std::error_code unknown;
        const bool is_first_file = &word == &words.front() && std::filesystem::is_regular_file(word, unknown);
        if (word.find('=') != std::string::npos && !is_first_file) {
            request.overrides.push_back(word);
        } else if (request.config_file.empty() && !word.empty()) {
            request.config_file = word;
        } else {
            throw InputError(
                fmt::format("{} is not of the form KEY=VALUE, and there can be one configuration file only",
                            in_quotes(word)));
        }
    }
    return request;
}

Status run_command(const Arguments& arguments, const mpi::Communicator& world) {
    const RunContext context(world, arguments.quiet);
    return context.run_collectively([&] {
        if (arguments.dry_run) {
            const int ranks = arguments.ranks.value_or(context.ranks().size());
            print_dry_run(context, dry_run(arguments.request(), ranks, context), arguments.json);
            return Status::done;
        }
        const Result result = solve(arguments.request(), context);
        return print_outcome(context, result, arguments.json, arguments.statistics);
    });
}

Status resume_command(const Arguments& arguments, const mpi::Communicator& world) {
    const RunContext context(world, arguments.quiet);
    return context.run_collectively([&] {
        const Request request{.overrides = {arguments.words.begin() + 1, arguments.words.end()},
                              .overwrite = arguments.overwrite};
        const Result result = resume(arguments.words.front(), request, context);
        return print_outcome(context, result, arguments.json);
    });
}

Status show_command(const Arguments& arguments, const mpi::Communicator& world) {
    const RunContext context(world, true);
    return context.run_collectively([&] {
        const RunFile file(arguments.words.front());
        if (arguments.config) {
            print(context, file.config());
        } else if (arguments.position) {
            file.each_piece_of_position([&](std::span<const double> piece) {
                print(context, fmt::format("{}\n", fmt::join(piece, "\n")));
            });
        } else if (arguments.front) {
            const Result result = Checkpoint(file.path()).reported_result();
            if (!result.front)
                throw InputError(file.path().string() + " holds no front; its run had one objective");
            print(context, front_csv(result));
        } else if (arguments.parameters || arguments.residuals) {
            const Result result = Checkpoint(file.path()).reported_result();
            if (!result.fit) {
                throw InputError(
                    file.path().string() +
                    " holds no fit; it must be a finished run of a formula, or of a file with residuals");
            }
            const auto write = [&](const std::string& text) { print(context, text); };
            const Index per_row = file.attribute<Index>("residuals_per_row").value_or(0);
            arguments.parameters ? write(parameters_csv(result))
                                 : write_residuals_csv(*result.fit, file.inputs(), per_row, write);
        } else {
            print_result(context, Checkpoint(file.path()).reported_result(), arguments.json);
        }
        return Status::done;
    });
}

Status eval_command(const Arguments& arguments, const mpi::Communicator& world) {
    const RunContext context(world, true);
    return context.run_collectively([&] {
        const Request request = arguments.request();
        const auto point_of = [&](const Problem& problem) {
            Points points = read_points_of(problem, arguments.at);
            for (const std::string& warning : points.warnings) context.console().warn(warning);
            if (points.lines.size() == 1) return std::move(points.coordinates);
            throw InputError(fmt::format(
                "{}:{}: a second point begins, but --at takes one point of problem.dimensions = {}",
                arguments.at, points.lines[1], problem.dimensions));
        };
        const Evaluation at =
            evaluate(gather_entries(request.config_file, request.overrides), point_of, context);
        if (!at.in_bounds) context.console().warn("the point is outside the bounds");
        const bool finite = std::isfinite(at.values.front());
        if (arguments.json) {
            const bool is_one = at.values.size() == 1;
            print_json(context,
                       {{is_one ? "value" : "values", is_one ? Json(at.values.front()) : Json(at.values)},
                        {"violation", at.violation},
                        {"feasible", at.violation == 0},
                        {"in_bounds", at.in_bounds},
                        {"backend", at.backend}});
        } else {
            print(context, finite ? fmt::format("{}\n", fmt::join(at.values, " ")) : "not finite\n");
            if (finite && at.violation != 0) print(context, fmt::format("violation {}\n", at.violation));
        }
        return finite ? Status::done : Status::no_feasible_point;
    });
}

}  // namespace rookery::cli
