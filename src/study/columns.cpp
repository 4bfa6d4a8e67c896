#include "src/study/columns.hpp"

#include <fmt/ranges.h>

#include <algorithm>
#include <cmath>
#include <set>

#include "kernels/algorithms/registry.hpp"
#include "src/config/value_parser.hpp"

namespace rookery {
namespace {

constexpr std::string_view stage_suffix = "_stage_seconds";
constexpr std::string_view coordinate_prefix = "position.";
constexpr std::array target_columns{"dimensions", "target_share", "target_evaluations"};

/// A variation whose names are invalid has none, and its runs will say why.
std::vector<std::string> coordinate_names(const Variation& variation) try {
    using Names = std::vector<std::string>;
    return find_typed<Names>(variation.entries, "problem.names").value_or(Names{});
} catch (const InputError&) {
    return {};
}

std::string coordinate_cell(const Result& result, const std::string& name) {
    const auto i = static_cast<std::size_t>(std::ranges::find(result.names, name) - result.names.begin());
    const bool is_known =
        i < std::min(result.names.size(), result.best_position.size()) && std::isfinite(result.best_value);
    if (const auto word = result.words.find(static_cast<std::int64_t>(i)); word != result.words.end())
        return word->second;
    return is_known ? cell_of(result.best_position[i]) : "";
}

std::vector<std::pair<const char*, std::string>> cells_of(const Result& result) {
    const auto flag = [](bool holds) { return holds ? "true" : "false"; };
    return {{"best_value", cell_of(result.best_value)},
            {"error", cell_of(result.error.value_or(NAN))},
            {"violation", cell_of(result.violation)},
            {"reached_target", result.reached_target ? flag(*result.reached_target) : ""},
            {"iterations", std::to_string(result.iterations)},
            {"evaluations", std::to_string(result.evaluations)},
            {"solve_seconds", cell_of(result.solve_seconds)},
            {"setup_seconds", cell_of(result.timing.setup)},
            {"stop_reason", result.stop_reason},
            {"backend", result.backend}};
}

/// A run that has failed has reached none of its targets.
Cells target_cells(const Variation& variation, const std::optional<Result>& result) {
    if (!result) return {"", variation.has_targets ? "0" : "", ""};
    std::vector<std::int64_t> reached = result->target_evaluations;
    std::erase(reached, 0);
    const double share =
        static_cast<double>(reached.size()) / static_cast<double>(result->target_evaluations.size());
    return {std::to_string(result->dimensions), cell_of(share), fmt::to_string(fmt::join(reached, " "))};
}

}  // namespace

Columns::Columns(const Study& study)
    : study_(study),
      has_targets_(std::ranges::any_of(study.variations, &Variation::has_targets)),
      header_(labels(study)) {
    const auto times_stages = [](const Variation& one) {
        return one.entries.contains("compute.time_stages");
    };
    if (std::ranges::any_of(study.variations, times_stages)) {
        for (const Algorithm& algorithm : algorithms()) {
            // Cuckoo's columns are in every timed study's header, which must not change, or the CSV of an
            // interrupted study would be refused.
            if (algorithm.name != "cuckoo" &&
                std::ranges::count(study.variations, algorithm.name, &Variation::algorithm) == 0)
                continue;
            for (const std::string& stage : algorithm.stages)
                stages_.push_back(stage + std::string(stage_suffix));
        }
    }
    header_.insert(header_.begin(), "run");
    header_.insert(header_.end(), {"seed", "status"});
    for (const auto& [name, cell] : cells_of({})) header_.emplace_back(name);
    header_.insert(header_.end(), stages_.begin(), stages_.end());
    if (has_targets_) header_.insert(header_.end(), target_columns.begin(), target_columns.end());
    const Cells others = header_;
    std::set<std::string> listed;
    for (const Variation& variation : study.variations) {
        for (const std::string& name : coordinate_names(variation)) {
            if (!listed.insert(name).second) continue;
            coordinates_.push_back(name);
            // Readers find a column by its name, and those of the targets even where a study has none.
            const bool is_taken = std::ranges::count(others, name) > 0 ||
                                  std::ranges::count(target_columns, name) > 0 || name == "message" ||
                                  name.starts_with(coordinate_prefix);
            header_.push_back(is_taken ? std::string(coordinate_prefix) + name : name);
        }
    }
    header_.emplace_back("message");
}

std::optional<Cells> Columns::taken_over(const Cells& earlier_header, const Cells& row) const {
    const Cells header = cells_in(csv_line(header_));
    const auto first_coordinate = header.end() - 1 - std::ssize(coordinates_);
    Cells cells(header.size());
    std::size_t required = 0;
    for (std::size_t k = 0; k < earlier_header.size(); ++k) {
        const auto place = std::ranges::find(header, earlier_header[k]);
        if (place == header.end()) return std::nullopt;
        required += place < first_coordinate || place == header.end() - 1 ? 1 : 0;
        cells[static_cast<std::size_t>(place - header.begin())] = row[k];
    }
    return required + coordinates_.size() == header.size() ? std::optional(cells) : std::nullopt;
}

Cells Columns::labels(const Study& study) {
    Cells cells = study.keys;
    cells.insert(cells.begin(), "case");
    return cells;
}

Cells Columns::labels(const Variation& variation) {
    Cells cells = variation.values;
    cells.insert(cells.begin(), variation.name);
    return cells;
}

Cells Columns::row(const std::string& name, std::size_t run, const std::optional<Result>& result,
                   const std::string& message) const {
    Cells cells = labels(study_.variation_of(run));
    cells.insert(cells.begin(), name);
    cells.push_back(std::to_string(study_.seed_of(run)));
    cells.emplace_back(!result ? "failed" : result->feasible ? "done" : "infeasible");
    if (result) {
        for (const auto& [column, cell] : cells_of(*result)) cells.push_back(cell);
        for (const std::string& column : stages_) {
            const auto stage =
                result->stage_seconds.find(column.substr(0, column.size() - stage_suffix.size()));
            cells.push_back(stage == result->stage_seconds.end() ? "" : cell_of(stage->second));
        }
    }
    const Cells targets = has_targets_ ? target_cells(study_.variation_of(run), result) : Cells();
    cells.resize(header_.size() - targets.size() - coordinates_.size() - 1);
    cells.insert(cells.end(), targets.begin(), targets.end());
    for (const std::string& coordinate : coordinates_)
        cells.push_back(result ? coordinate_cell(*result, coordinate) : "");
    cells.push_back(message);
    return cells;
}

const std::string& Columns::cell(const Cells& row, std::string_view column) const {
    return row.at(static_cast<std::size_t>(std::ranges::find(header_, column) - header_.begin()));
}

}  // namespace rookery
