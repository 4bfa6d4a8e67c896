// This kind of problem is a formula that is fitted to a table. It becomes an objective file.
#include <fmt/ranges.h>

#include <array>
#include <cmath>
#include <set>

#include "src/problems/constant_keys.hpp"
#include "src/problems/fit/fit_keys.hpp"
#include "src/problems/fit/saved_fit.hpp"
#include "src/problems/open_bounds.hpp"
#include "src/problems/registry.hpp"
#include "src/problems/search_space.hpp"
#include "src/problems/source_kind.hpp"
#include "src/problems/table_keys.hpp"
#include "src/readers/text.hpp"

namespace rookery {
namespace {

constexpr const char* formula_key = "problem.formula";

template <class Action>
auto blaming_the_formula(Action action) try {
    return action();
} catch (const InputError& error) {
    throw KeyError(formula_key, fmt::format("{}: {}", formula_key, error.what()));
}

/// Reads the table too, since its names give the formula its meaning.
Model load_model(const LoadContext& context) {
    Parameters& parameters = context.parameters;
    Formula formula = blaming_the_formula([&] { return parse_formula(parameters.text(formula_key)); });
    if (!parameters.has("problem.data"))
        throw KeyError(formula_key, "problem.formula needs a table in problem.data");
    std::vector<std::string> used_names{parameters.find<std::string>("problem.sigma").value_or("=")};
    for (const FormulaName& name : formula.names) used_names.push_back(name.text);
    load_table(context, used_names);
    std::vector<std::string> names = column_names("problem.data", context.inputs);
    if (names.empty()) {
        throw KeyError("problem.data",
                       fmt::format("{} has no header; name its columns, as in problem.header=t,y",
                                   parameters.text("problem.data")));
    }
    names.resize(static_cast<std::size_t>(context.problem.table.columns));
    const auto constants = constants_for_a_file(parameters);
    Model model = blaming_the_formula([&] { return bind_formula(std::move(formula), names, constants); });
    parameters.set_default("problem.names", model.parameters);
    if (parameters.at("problem.names") != Value(model.parameters)) {
        throw KeyError(
            "problem.names",
            fmt::format("problem.names must be left out, or be the formula's parameters in order: {}",
                        listed_names(model.parameters)));
    }
    return model;
}

class FormulaKind final : public SourceKind {
  public:
    void load(const LoadContext& context) override {
        model_ = load_model(context);
        context.problem.objective.source = {"formula", objective_file_of(model_)};
        load_declarations(context);
        context.warnings.insert(context.warnings.end(), model_.warnings.begin(), model_.warnings.end());
        warn_of_labels(context);
        for (const std::size_t column : model_.columns) check_cells(column, context);
        fit_rules().counts_row = [this](Index row) { return model_.can_use(table().row(row)); };
        load_with_open_bounds(context, likely_sizes(model_, table()), load_search_space);
        require_enough_measurements(checked_row_count(fit_rules().sigma_column), context.problem);
    }

    std::string name(const Parameters& /*parameters*/) const override { return "a formula's residuals"; }

    std::string describe(const Problem& problem, const Parameters& parameters,
                         const Inputs& inputs) const override {
        return SourceKind::describe(problem, parameters, inputs) +
               fmt::format("fitted    {}\n", fmt::join(model_.parameters, ", "));
    }

    std::string user_code() const override { return "the formula"; }
    std::string resume_notice(const RunFile& /*file*/) const override { return ""; }

    void complete(const Specification& specification, Solver& solver, Result& result) const override {
        SourceKind::complete(specification, solver, result);
        for (Index row = 0; result.fit && row < table().rows; ++row)
            result.fit->modelled.push_back(model_.at(table().row(row), result.best_position).modelled);
    }

    void save(RunRecord& record, bool with_state, const mpi::Communicator& ranks) const override {
        SourceKind::save(record, with_state, ranks);
        record.attributes["formula"] = model_.formula.text;
        record.attributes["measured"] = model_.formula.text.substr(0, model_.formula.equals_sign);
        if (!record.result.fit || model_.predictors.empty()) return;
        record.attributes["predictor"] = static_cast<Index>(most_varied_predictor());
        if (reads_one_column())
            record.arrays.push_back(common_rows("/fit/curve", ranks, curve(record.result.best_position)));
    }

    void warn_of(const Problem& problem, const Result& result, Reporter& reporter) const override {
        SourceKind::warn_of(problem, result, reporter);
        for (Index row = 0; !result.feasible && row < table().rows; ++row) {
            if (!model_.can_use(table().row(row)) || seems_finite(table().row(row), problem)) continue;
            std::vector<std::string> cells;
            cells.reserve(model_.columns.size());
            for (const std::size_t column : model_.columns)
                cells.push_back(fmt::format("{} is {}", in_quotes(model_.column_names[column]),
                                            table().row(row)[column]));
            reporter.warn(
                fmt::format("the formula is not finite in row {} of the data, counted from 1, where "
                            "{}; change the formula or the bounds, or leave the row out",
                            row + 1, fmt::join(cells, " and ")));
            return;
        }
    }

  protected:
    void load_saved_box(const LoadContext& context) const override {
        const Model model = load_model(context);
        load_with_open_bounds(context, likely_sizes(model, context.problem.table), load_box);
    }

  private:
    /// Two labels make a switch, but the codes of more have no order that means anything.
    void warn_of_labels(const LoadContext& context) const {
        for (const std::size_t column : model_.columns) {
            if (column_labels("problem.data", static_cast<Index>(column), context.inputs).size() <= 2)
                continue;
            context.warnings.push_back(
                fmt::format("the formula reads the labels in {} as the numbers 0, 1, 2 and so on",
                            in_quotes(model_.column_names[column])));
        }
    }

    /// A model may have a limit at infinity, so such a cell is not refused.
    void check_cells(std::size_t column, const LoadContext& context) const {
        const std::string name = in_quotes(model_.column_names[column]);
        bool is_empty = true;
        for (Index row = 0; row < table().rows; ++row) {
            const double cell = table().row(row)[column];
            is_empty = is_empty && std::isnan(cell);
            if (!std::isinf(cell)) continue;
            context.warnings.push_back(
                fmt::format("{} is infinite in row {} of the data, counted from 1; empty "
                            "the cell to leave that row out",
                            name, row + 1));
            return;
        }
        if (is_empty)
            throw KeyError(formula_key,
                           fmt::format("{} reads {}, which has no value in any row", formula_key, name));
    }

    Index checked_row_count(Index sigma_column) const {
        const std::vector<double> any_point(model_.parameters.size());
        Index count = 0;
        for (Index row = 0; row < table().rows; ++row) {
            if (!model_.can_use(table().row(row)) ||
                (sigma_column >= 0 && std::isnan(table()(row, sigma_column))))
                continue;
            ++count;
            if (std::isfinite(model_.at(table().row(row), any_point).measured)) continue;
            throw KeyError(
                formula_key,
                fmt::format("{}: the left side is not finite in row {} of the data, counted from 1",
                            formula_key, row + 1));
        }
        return count;
    }

    /// Tries a few points of each sign and size.
    bool seems_finite(std::span<const double> row, const Problem& problem) const {
        return std::ranges::any_of(std::array{1e-6, 1.0, 1e6, -1e-6, -1.0, -1e6}, [&](double value) {
            std::vector<double> point;
            for (Index i = 0; i < problem.dimensions; ++i)
                point.push_back(std::clamp(value, problem.lower[i], problem.upper[i]));
            return std::isfinite(model_.at(row, point).modelled);
        });
    }

    /// A plot is drawn against this column, since a label or a switch would stack the points.
    std::size_t most_varied_predictor() const {
        constexpr std::size_t enough = 100;
        return std::ranges::max(model_.predictors, {}, [&](std::size_t column) {
            std::set<double> values;
            for (Index row = 0; row < table().rows && values.size() < enough; ++row) {
                if (!std::isnan(table().row(row)[column])) values.insert(table().row(row)[column]);
            }
            return values.size();
        });
    }

    bool reads_one_column() const {
        return model_.predictors.size() == 1 &&
               std::ranges::none_of(std::span(model_.formula.nodes).subspan(model_.formula.measured + 1),
                                    [&](const FormulaNode& node) {
                                        return node.kind == FormulaNode::Kind::name &&
                                               model_.formula.names[node.name].is_measured &&
                                               model_.meanings[node.name].kind ==
                                                   Model::Meaning::Kind::column;
                                    });
    }

    /// Returns points of the model for a plot. They lie evenly on a linear axis, and also between the ranks
    /// of the data, so that the curve is smooth on a log axis too.
    std::vector<std::vector<double>> curve(const std::vector<double>& point) const {
        constexpr int steps = 500;
        const std::size_t column = model_.predictors.front();
        std::vector<double> seen;
        for (Index row = 0; row < table().rows; ++row) {
            if (std::isfinite(table().row(row)[column])) seen.push_back(table().row(row)[column]);
        }
        if (seen.empty()) seen = {0};
        std::ranges::sort(seen);
        std::vector<std::vector<double>> points;
        std::vector<double> row(model_.column_names.size());
        for (int step = 0; step <= steps; ++step) {
            const double share = step / double{steps};
            const double rank = share * static_cast<double>(seen.size() - 1);
            const double by_rank =
                std::lerp(seen[static_cast<std::size_t>(rank)],
                          seen[static_cast<std::size_t>(std::ceil(rank))], rank - std::floor(rank));
            for (const double x : {std::lerp(seen.front(), seen.back(), share), by_rank}) {
                row[column] = x;
                points.push_back({x, model_.at(row, point).modelled});
            }
        }
        std::ranges::sort(points, {}, [](const std::vector<double>& on_curve) { return on_curve[0]; });
        return points;
    }

    Model model_;
};

}  // namespace

ProblemKindInfo formula_kind() {
    std::vector<Key> keys = objective_file_keys();
    keys.insert(keys.begin(), {formula_key, KeyType::text,
                               "a model to fit to problem.data, such as `y = a * exp(-k * t)`"});
    return {keys, make_kind<FormulaKind>};
}

}  // namespace rookery
