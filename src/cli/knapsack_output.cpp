#include "src/cli/knapsack_output.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <cmath>
#include <span>

namespace rookery::cli {
namespace {

std::string against(double mark, double profit) {
    if (mark == profit) return fmt::format("{} (reached)", mark);
    return fmt::format("{:.12g} (the profit is {:.3g} % {})", mark, 100 * std::abs(1 - profit / mark),
                       profit < mark ? "below" : "above");
}

}  // namespace

std::string packing_text(const Result& result) {
    const Packing& packing = *result.packing;
    std::string text = labelled("profit", result.best_value);
    if (packing.stated_optimum)
        text += labelled("stated optimum", against(*packing.stated_optimum, result.best_value));
    text += labelled("upper bound", against(packing.bound, result.best_value));
    if (result.is_proved_optimal()) text += labelled("optimal", "proved: no selection makes more");
    text += labelled("selected", fmt::format("{} of {} items{}", packing.selected.size(), result.dimensions,
                                             result.names.empty() ? ", numbered from 0" : ""));
    const bool has_quantities =
        std::ranges::any_of(packing.quantities, [](std::int64_t count) { return count > 1; });
    const std::size_t in_a_line = result.names.empty() && !has_quantities ? 16 : 1;
    for (std::size_t k = 0; k < packing.selected.size(); k += in_a_line) {
        const auto some =
            std::span(packing.selected).subspan(k, std::min(in_a_line, packing.selected.size() - k));
        const auto first = static_cast<std::size_t>(some[0]);
        text += result.names.empty() ? fmt::format("  {}", fmt::join(some, " ")) : "  " + result.names[first];
        text += has_quantities ? fmt::format(" × {}\n", packing.quantities[first]) : "\n";
    }
    text += labelled("loads", "of the capacities");
    for (std::size_t c = 0; c < packing.loads.size(); ++c) {
        text += fmt::format("  {:<12} {} of {}\n",
                            packing.budgets.empty() ? std::to_string(c) : packing.budgets[c],
                            packing.loads[c], packing.capacities[c]);
    }
    return text;
}

Json packing_json(const Result& result) {
    const Packing& packing = *result.packing;
    const std::vector<std::string>& names = result.names;
    Json selected_names = names.empty() ? Json() : Json::array();
    for (std::size_t k = 0; !names.empty() && k < packing.selected.size(); ++k)
        selected_names.push_back(names[static_cast<std::size_t>(packing.selected[k])]);
    return {{"selected", packing.selected},
            {"selected_names", selected_names},
            {"quantities", packing.quantities},
            {"loads", packing.loads},
            {"capacities", packing.capacities},
            {"budgets", packing.budgets.empty() ? Json() : Json(packing.budgets)},
            {"bound", packing.bound},
            {"stated_optimum", packing.stated_optimum ? Json(*packing.stated_optimum) : Json()},
            {"proved_optimal", result.is_proved_optimal()}};
}

}  // namespace rookery::cli
