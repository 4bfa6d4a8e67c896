// Implements the subcommand `study`.
#include <fmt/format.h>

#include <algorithm>

#include "src/cli/commands.hpp"
#include "src/cli/printing.hpp"
#include "src/readers/text.hpp"
#include "src/study/columns.hpp"
#include "src/study/run_study.hpp"

namespace rookery::cli {
namespace {

/// Formats the main columns for a terminal, with shortened numbers. The first `labels` columns identify a
/// row.
std::string aligned(const CsvTable& table, std::size_t labels) {
    constexpr std::array shown{"runs",         "failed",       "infeasible",    "best_value_median",
                               "error_median", "success_rate", "solve_seconds", "speed_up",
                               "solved",       "target_share"};
    std::vector<std::string> lines(table.rows.size() + 1);
    for (std::size_t k = 0; k < table.header.size(); ++k) {
        const std::string& name = table.header[k];
        const bool counts_faults = name == "failed" || name == "infeasible";
        const auto says_something = [&](const Cells& row) {
            return !row[k].empty() && !(counts_faults && row[k] == "0");
        };
        if ((k >= labels && std::ranges::count(shown, name) == 0 && !name.starts_with("within_")) ||
            std::ranges::none_of(table.rows, says_something))
            continue;
        Cells column{name};
        for (const Cells& row : table.rows) {
            const auto figure = k < labels ? std::nullopt : parse_number(row[k]);
            column.push_back(figure ? fmt::format("{:.{}g}", *figure, name == "best_value_median" ? 8 : 4)
                                    : row[k]);
        }
        const std::size_t width = std::ranges::max(column, {}, &std::string::size).size();
        for (std::size_t line = 0; line < lines.size(); ++line)
            lines[line] += fmt::format("{:<{}}", column[line], width + 2);
    }
    for (std::string& line : lines) line.erase(line.find_last_not_of(' ') + 1);
    return joined_lines(lines) + '\n';
}

Json rows_of(const CsvTable& table) {
    Json rows = Json::array();
    for (const Cells& cells : table.rows) {
        Json& row = rows.emplace_back();
        for (std::size_t k = 0; k < cells.size(); ++k) {
            const Json parsed = Json::parse(cells[k], nullptr, false);
            row[table.header[k]] = cells[k].empty()              ? Json()
                                   : k > 0 && parsed.is_number() ? parsed
                                                                 : Json(cells[k]);
        }
    }
    return rows;
}

void print_plan(const RunContext& context, const Study& study, bool as_json) {
    CsvTable plan{Columns::labels(study), {}};
    for (const Variation& variation : study.variations) plan.rows.push_back(Columns::labels(variation));
    if (as_json)
        return print_json(context, {{"runs", study.runs()},
                                    {"seeds", study.seeds},
                                    {"output", study.output.string()},
                                    {"variations", rows_of(plan)}});
    print(context, fmt::format("{}{}, with {} each, to {}\n", aligned(plan, plan.header.size()),
                               counted(std::ssize(study.variations), "variation"),
                               counted(std::ssize(study.seeds), "seed"), study.output.string()));
}

void print_report(const RunContext& context, const StudyReport& report, bool as_json) {
    const bool has_targets = !report.target_shares.rows.empty();
    if (as_json) {
        Json json{{"output", report.output},
                  {"summary_output", report.summary_output},
                  {"summary", rows_of(report.summary)}};
        if (has_targets) json["target_shares"] = rows_of(report.target_shares);
        return print_json(context, json);
    }
    const auto text_of = [](const CsvTable& table) {
        const auto labels = std::ranges::find(table.header, "runs") - table.header.begin();
        return aligned(table, static_cast<std::size_t>(labels)) + '\n';
    };
    print(context, fmt::format("{}{}runs     {}\nsummary  {}\n", text_of(report.summary),
                               has_targets ? text_of(report.target_shares) : "", report.output,
                               report.summary_output));
}

}  // namespace

Status study_command(const Arguments& arguments, const mpi::Communicator& world) {
    const RunContext context(world, arguments.quiet);
    return context.run_collectively([&] {
        const Study study =
            read_study(arguments.words.front(), {arguments.words.begin() + 1, arguments.words.end()});
        if (arguments.dry_run) {
            print_plan(context, study, arguments.json);
            return Status::done;
        }
        const StudyReport report = run_study(study, arguments.overwrite, context);
        print_report(context, report, arguments.json);
        return report.status;
    });
}

}  // namespace rookery::cli
