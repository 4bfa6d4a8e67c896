#include "src/python/binding/results.hpp"

#include <nanobind/stl/optional.h>
#include <nanobind/stl/string.h>

namespace rookery::python {
namespace {

nb::list texts_of(const std::vector<std::string>& texts) {
    nb::list list;
    for (const std::string& text : texts) list.append(text_of(text));
    return list;
}

nb::object table_of(const std::vector<std::vector<double>>& rows, std::size_t columns) {
    std::vector<double> cells;
    for (const std::vector<double>& row : rows) cells.insert(cells.end(), row.begin(), row.end());
    return array_of(std::move(cells), {rows.size(), columns});
}

nb::object square_of(const std::vector<std::vector<double>>& rows) { return table_of(rows, rows.size()); }

nb::dict choices_of(const std::map<std::int64_t, std::string>& words, const std::vector<std::string>& names) {
    nb::dict choices;
    for (const auto& [i, word] : words)
        choices[text_of(names.at(static_cast<std::size_t>(i)))] = text_of(word);
    return choices;
}

nb::dict front_of(const Result& result) {
    const Front& front = *result.front;
    nb::dict fields;
    fields["objectives"] = texts_of(front.objectives);
    fields["goals"] = texts_of(front.goals);
    fields["positions"] = table_of(front.positions, static_cast<std::size_t>(result.dimensions));
    fields["values"] = table_of(front.values, front.objectives.size());
    fields["hypervolume"] = front.values.empty() ? 0 : result.best_value;
    fields["reference"] = array_of(front.reference);
    nb::list choices;
    for (const auto& words : front.words) choices.append(choices_of(words, result.names));
    fields["choices"] = choices;
    return fields;
}

void add_packing(const Packing& packing, nb::dict& fields) {
    fields["selected"] = array_of(packing.selected);
    fields["quantities"] = array_of(packing.quantities);
    fields["loads"] = array_of(packing.loads);
    fields["capacities"] = array_of(packing.capacities);
    fields["budgets"] = texts_of(packing.budgets);
    fields["bound"] = packing.bound;
    fields["stated_optimum"] = packing.stated_optimum;
}

void add_fit(const Fit& fit, nb::dict& fields) {
    fields["residual_count"] = fit.residual_count;
    fields["degrees_of_freedom"] = fit.degrees_of_freedom;
    fields["standard_errors"] = array_of(fit.standard_errors);
    fields["covariance"] = square_of(fit.covariance);
    fields["correlations"] = square_of(fit.correlations);
    fields["residuals"] = array_of(fit.residuals);
    fields["modelled"] = array_of(fit.modelled);
    fields["sigmas"] = array_of(fit.sigmas);
}

}  // namespace

nb::dict fields_of(const Result& result) {
    nb::dict fields;
    fields["status"] = static_cast<int>(result.status);
    fields["best_value"] = result.best_value;
    fields["best_position"] = array_of(result.best_position);
    fields["error"] = result.error;
    fields["feasible"] = result.feasible;
    fields["violation"] = result.violation;
    fields["names"] = texts_of(result.names);
    fields["at_bounds"] = array_of(result.at_bounds);
    fields["iterations"] = result.iterations;
    fields["found_by"] = text_of(result.found_by);
    fields["found_by_iteration"] = result.found_by_iteration;
    fields["structure"] = result.structure.empty() ? nb::none() : text_of(result.structure);
    fields["evaluations"] = result.evaluations;
    fields["gradient_evaluations"] = result.gradient_evaluations;
    fields["failed_evaluations"] = result.failed_evaluations;
    fields["cache_hits"] = result.cache_hits;
    fields["solve_seconds"] = result.solve_seconds;
    fields["stop_reason"] = text_of(result.stop_reason);
    fields["seed"] = result.seed;
    fields["backend"] = text_of(result.backend);
    fields["ranks"] = result.ranks;
    fields["output"] = result.output.empty() ? nb::none() : text_of(result.output);
    nb::list constraints;
    for (const auto& [name, value, slack] : result.constraints)
        constraints.append(nb::make_tuple(text_of(name), value, slack));
    fields["constraints"] = constraints;
    fields["choices"] = choices_of(result.words, result.names);
    if (result.front) fields["front"] = front_of(result);
    if (result.packing) {
        add_packing(*result.packing, fields);
        fields["proved_optimal"] = result.is_proved_optimal();
    }
    if (result.fit) add_fit(*result.fit, fields);
    return fields;
}

nb::dict history_of(const std::vector<History::Row>& rows, bool is_maximised) {
    const auto column = [&](auto field) {
        std::vector<decltype(field(History::Row{}))> numbers(rows.size());
        std::ranges::transform(rows, numbers.begin(), field);
        return array_of(numbers);
    };
    nb::dict history;
    history["iteration"] = column([](const History::Row& row) { return row.iteration; });
    history["evaluations"] = column([](const History::Row& row) { return row.evaluations; });
    history["best_value"] = column(
        [&](const History::Row& row) { return (is_maximised ? -row.best.value : row.best.value) + 0.0; });
    history["best_violation"] = column([](const History::Row& row) { return row.best.violation; });
    history["seconds"] = column([](const History::Row& row) { return row.seconds; });
    return history;
}

nb::dict history_of(const RunFile& file) {
    const std::string group = "/history/";
    nb::dict history;
    for (const char* name : {"iteration", "evaluations"})
        history[name] = array_of(file.list<Index>(group + name));
    for (const char* name : {"best_value", "best_violation", "seconds"})
        history[name] = array_of(file.list<double>(group + name));
    return history;
}

}  // namespace rookery::python
