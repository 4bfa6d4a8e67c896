#include "src/cli/front_output.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "kernels/system/wording.hpp"
#include "src/problems/names.hpp"
#include "src/store/csv_table.hpp"

namespace rookery::cli {
namespace {

Cells coordinate_names(const Result& result) { return all_coordinate_names(result.names, result.dimensions); }

template <class Format>
Cells coordinate_cells(const Front& front, std::size_t point, Format format) {
    Cells cells;
    std::ranges::transform(front.positions[point], std::back_inserter(cells), format);
    if (front.words.empty()) return cells;
    for (const auto& [i, word] : front.words[point]) cells[static_cast<std::size_t>(i)] = word;
    return cells;
}

}  // namespace

std::string front_text(const Result& result) {
    constexpr std::size_t most_rows = 10;
    constexpr std::size_t most_columns = 8;
    const Front& front = *result.front;
    const std::size_t count = front.values.size();
    const std::size_t rows = std::min(count, most_rows);
    const bool shows_positions =
        front.objectives.size() + static_cast<std::size_t>(result.dimensions) <= most_columns;
    const auto rounded = [](double number) { return fmt::format("{:.6g}", number); };
    const auto line = [](Cells cells, const Cells& more) {
        cells.insert(cells.end(), more.begin(), more.end());
        return fmt::format("  {:>12}\n", fmt::join(cells, " "));
    };

    std::string text = fmt::format("front          {}", counted(std::ssize(front.values), "point"));
    if (rows < count) text += fmt::format(", of which {} are shown", rows);
    text += result.output.empty() ? "\n" : "; `rookery show FILE --front` prints them as CSV\n";
    text += line(front.objectives, shows_positions ? coordinate_names(result) : Cells{});
    for (std::size_t row = 0; row < rows; ++row) {
        const std::size_t point = row * (count - 1) / std::max<std::size_t>(rows - 1, 1);
        Cells values;
        std::ranges::transform(front.values[point], std::back_inserter(values), rounded);
        text += line(values, shows_positions ? coordinate_cells(front, point, rounded) : Cells{});
    }
    return text + fmt::format("hypervolume    {:.10g}, to the reference point ({:.6g})\n", result.best_value,
                              fmt::join(front.reference, ", "));
}

Json front_json(const Result& result, bool with_positions) {
    const Front& front = *result.front;
    Json json{{"objectives", front.objectives},
              {"goals", front.goals},
              {"positions", with_positions ? Json(front.positions) : Json()},
              {"values", front.values},
              {"hypervolume", front.values.empty() ? 0 : result.best_value},
              {"reference", front.reference.empty() ? Json() : Json(front.reference)}};
    for (const auto& words : front.words) {
        Json& choices = json["choices"].emplace_back();
        for (const auto& [i, word] : words) choices[result.names.at(static_cast<std::size_t>(i))] = word;
    }
    return json;
}

std::string front_csv(const Result& result) {
    const Front& front = *result.front;
    CsvTable table{coordinate_names(result), {}};
    table.header.insert(table.header.end(), front.objectives.begin(), front.objectives.end());
    for (std::size_t point = 0; point < front.values.size(); ++point) {
        Cells& row = table.rows.emplace_back(coordinate_cells(front, point, cell_of));
        std::ranges::transform(front.values[point], std::back_inserter(row), cell_of);
    }
    return table.csv();
}

}  // namespace rookery::cli
