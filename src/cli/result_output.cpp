#include "src/cli/result_output.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <cmath>
#include <system_error>

#include "src/cli/fit_output.hpp"
#include "src/cli/front_output.hpp"
#include "src/cli/knapsack_output.hpp"
#include "src/solver/solver.hpp"

namespace rookery::cli {
namespace {

constexpr std::int64_t most_coordinates_in_json = 10'000;
constexpr std::size_t most_coordinates_in_text = 12;

Json json_of(const Result& result) {
    const Timing& timing = result.timing;
    return {{"best_value", result.best_value},
            {"best_position", result.dimensions <= most_coordinates_in_json && has_best_position(result)
                                  ? Json(result.best_position)
                                  : Json()},
            {"error", result.error ? Json(*result.error) : Json()},
            {"feasible", result.feasible},
            {"violation", result.violation},
            {"dimensions", result.dimensions},
            {"names", result.names.empty() ? Json() : Json(result.names)},
            {"iterations", result.iterations},
            {"found_by_iteration", result.found_by_iteration},
            {"found_by", result.found_by.empty() ? Json() : Json(result.found_by)},
            {"structure", result.structure.empty() ? Json() : Json(result.structure)},
            {"evaluations", result.evaluations},
            {"gradient_evaluations", result.gradient_evaluations},
            {"full_evaluations", result.full_evaluations},
            {"partial_evaluations", result.partial_evaluations},
            {"failed_evaluations", result.failed_evaluations},
            {"solve_seconds", result.solve_seconds},
            {"timing",
             {{"setup", timing.setup},
              {"compute", timing.compute},
              {"communication", timing.communication},
              {"checkpoint", timing.checkpoint}}},
            {"stage_seconds", result.stage_seconds.empty() ? Json() : Json(result.stage_seconds)},
            {"traffic", {{"collectives", result.collectives}, {"bytes", result.collective_bytes}}},
            {"stop_reason", result.stop_reason},
            {"seed", result.seed},
            {"backend", result.backend},
            {"ranks", result.ranks},
            {"memory_bytes", result.memory_bytes},
            {"output", result.output.empty() ? Json() : Json(result.output)}};
}

std::string position_text(const Result& result) {
    const std::vector<double>& position = result.best_position;
    if (!position.empty() && position.size() <= most_coordinates_in_text)
        return fmt::format("{}", fmt::join(position, " "));
    const std::span first =
        std::span(position).first(std::min(position.size(), most_coordinates_in_text / 2));
    return fmt::format("{:.6g} ... ({} coordinates{})", fmt::join(first, " "), result.dimensions,
                       result.output.empty() ? "" : "; `rookery show FILE --position` prints them");
}

/// Of many constraints, only the first that fail are listed.
std::string constraints_text(const std::vector<Constraint>& constraints) {
    constexpr std::size_t most_listed = 40;
    const bool lists_all = constraints.size() <= most_listed;
    std::string text =
        labelled("constraints", lists_all ? "value, and slack"
                                          : fmt::format("{} in all, which --json lists", constraints.size()));
    for (std::size_t listed = 0; const auto& [name, value, slack] : constraints) {
        if ((lists_all || !(slack >= 0)) && listed++ < most_listed)
            text += fmt::format("  {:<12} {:<16.10g} {:.3g}{}\n", name, value, slack,
                                slack >= 0 ? "" : "  fails");
    }
    return text;
}

std::string text_of(const Result& result) {
    std::string text;
    const auto line = [&](const char* label, const auto& value) { text += labelled(label, value); };
    if (!result.feasible) text += "No finite, feasible point was found.\n";
    if (result.packing) {
        text += packing_text(result);
    } else if (result.fit) {
        text += labelled("best value", result.best_value) + fit_text(result);
    } else if (result.front && result.feasible) {
        text += front_text(result);
    } else if (std::isfinite(result.best_value)) {
        if (!result.front) line("best value", result.best_value);
        if (!result.feasible) line("violation", result.violation);
        if (result.error) line("error", fmt::format("{:.6g}", *result.error));
        if (result.names.empty() || result.best_position.empty())
            line("best position", position_text(result));
        for (std::size_t i = 0; i < std::min(result.names.size(), result.best_position.size()); ++i) {
            const auto word = result.words.find(static_cast<std::int64_t>(i));
            text += fmt::format(
                "  {:<12} {}\n", result.names[i],
                word != result.words.end() ? word->second : fmt::to_string(result.best_position[i]));
        }
        if (!result.constraints.empty()) text += constraints_text(result.constraints);
    }
    if (!result.found_by.empty()) line("found with", result.found_by);
    if (!result.structure.empty()) line("structure", result.structure);
    line("iterations", result.iterations);
    line("evaluations", result.evaluations);
    if (result.partial_evaluations > 0) {
        line("  full", result.full_evaluations);
        line("  partial", result.partial_evaluations);
    }
    if (result.gradient_evaluations > 0) line("  gradients", result.gradient_evaluations);
    if (result.cache_hits) {
        line("  calls", result.evaluations - *result.cache_hits);
        line("  cache hits", *result.cache_hits);
    }
    if (result.failed_evaluations > 0) line("  failed", result.failed_evaluations);
    line("solve seconds", fmt::format("{:.3f}", result.solve_seconds));
    for (const auto& [stage, seconds] : result.stage_seconds)
        text += fmt::format("  {:<12} {:.6f}\n", stage, seconds);
    line("stopped by", result.stop_reason);
    if (!result.output.empty()) line("output", result.output);
    return text;
}

/// Prints the lines that -V adds to a result.
void print_statistics(const RunContext& context, const Result& result) {
    const Timing& timing = result.timing;
    const double rate = static_cast<double>(result.evaluations) / result.solve_seconds;
    print(context,
          labelled("found by", fmt::format("iteration {}", result.found_by_iteration)) +
              labelled("rate", fmt::format("{:.3g} evaluations a second", rate)) +
              labelled("seconds",
                       fmt::format("{:.3f} setup, {:.3f} compute, {:.3f} communication, {:.3f} checkpoint",
                                   timing.setup, timing.compute, timing.communication, timing.checkpoint)));
}

}  // namespace

void print_result(const RunContext& context, const Result& result, bool as_json) {
    if (!as_json) return print(context, text_of(result));
    Json json = json_of(result);
    if (result.packing) {
        json.update(packing_json(result));
    } else {
        json["at_bounds"] = json["best_position"].is_null() ? Json() : Json(result.at_bounds);
    }
    for (const auto& [name, value, slack] : result.constraints)
        json["constraints"].push_back({{"name", name}, {"value", value}, {"slack", slack}});
    for (const auto& [i, word] : result.words)
        json["choices"][result.names.at(static_cast<std::size_t>(i))] = word;
    if (result.fit) json.update(fit_json(*result.fit));
    if (result.front) json["front"] = front_json(result, result.dimensions <= most_coordinates_in_json);
    if (!result.target_evaluations.empty()) json["target_evaluations"] = result.target_evaluations;
    if (result.cache_hits)
        json.update({{"calls", result.evaluations - *result.cache_hits}, {"cache_hits", *result.cache_hits}});
    print_json(context, json);
}

Status print_outcome(const RunContext& context, const Result& result, bool as_json, bool with_statistics) {
    try {
        print_result(context, result, as_json);
        if (with_statistics && !as_json) print_statistics(context, result);
    } catch (const std::system_error& error) {
        const bool reader_has_gone =
            error.code() == std::errc::broken_pipe || error.code() == std::errc::io_error;
        if (!reader_has_gone || result.output.empty()) throw;
    }
    return result.status;
}

}  // namespace rookery::cli
