#include "src/readers/formula/model.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <numbers>

#include "kernels/core/error.hpp"
#include "src/readers/table/column_choice.hpp"
#include "src/readers/text.hpp"

namespace rookery {
namespace {

/// Whether one letter that is added, dropped, changed or swapped with its neighbour makes the names equal.
bool differ_by_a_slip(std::string_view a, std::string_view b) {
    const auto same = static_cast<std::size_t>(std::ranges::mismatch(a, b).in1 - a.begin());
    a.remove_prefix(same);
    b.remove_prefix(same);
    while (!a.empty() && !b.empty() && a.back() == b.back()) {
        a.remove_suffix(1);
        b.remove_suffix(1);
    }
    return (a.size() <= 1 && b.size() <= 1) ||
           (a.size() == 2 && b.size() == 2 && a[0] == b[1] && a[1] == b[0]);
}

class FormulaBinder {
    using Kind = Model::Meaning::Kind;

  public:
    FormulaBinder(Formula formula, const std::vector<std::string>& column_names,
                  const std::map<std::string, double>& constants)
        : constants_(constants) {
        model_.formula = std::move(formula);
        model_.column_names = column_names;
    }

    Model bind() && {
        const Formula& formula = model_.formula;
        for (std::size_t k = 0; k < formula.names.size(); ++k) model_.meanings.push_back(meaning_of(k));
        if (model_.columns.size() == model_.predictors.size())
            refuse(0, "the left side must name the column that was measured");
        if (model_.parameters.empty())
            refuse(0,
                   "the formula has no parameter to fit, since each of its names is a column or a constant");
        for (const std::string& parameter : model_.parameters) warn_of_slip(parameter);
        for (const auto& [name, value] : constants_) {
            if (std::ranges::count(formula.names, name, &FormulaName::text) > 0) continue;
            model_.warnings.push_back(
                fmt::format("problem.constants.{} has no effect, since the formula has no such name", name));
        }
        if (model_.predictors.empty() && model_.column_names.size() > model_.columns.size()) {
            const std::string cause =
                fmt::format("the formula's right side reads none of the columns, which are {}",
                            listed_names(model_.column_names));
            // A constant determines one parameter at most.
            if (model_.parameters.size() > 1) throw InputError(cause);
            model_.warnings.push_back(cause);
        }
        return std::move(model_);
    }

  private:
    [[noreturn]] void refuse(std::size_t offset, const std::string& cause) const {
        throw InputError(model_.formula.pointing_at(offset, cause));
    }

    /// A name need not repeat its column's unit, unless that tells two columns apart.
    std::optional<std::size_t> column_of(const FormulaName& name) const {
        const auto& columns = model_.column_names;
        const bool is_exact = std::ranges::count(columns, name.text) > 0;
        const auto matches = [&](const std::string& column) {
            return (is_exact ? column : bare_name(column)) == name.text;
        };
        if (std::ranges::count_if(columns, matches) > 1) {
            refuse(name.offset,
                   fmt::format("{} names two columns; give a whole name in quotes, or rename them with "
                               "problem.header",
                               in_quotes(name.text)));
        }
        const auto found = std::ranges::find_if(columns, matches);
        if (found == columns.end() || name.text.empty()) return std::nullopt;
        return static_cast<std::size_t>(found - columns.begin());
    }

    bool is_only_a_base(std::size_t name) const {
        const auto& nodes = model_.formula.nodes;
        const auto is_it = [&](const FormulaNode& node) {
            return node.kind == FormulaNode::Kind::name && node.name == name;
        };
        return std::ranges::count_if(nodes, is_it) ==
               std::ranges::count_if(nodes, [&](const FormulaNode& node) {
                   return node.kind == FormulaNode::Kind::power && is_it(nodes[node.left]);
               });
    }

    Model::Meaning meaning_of(std::size_t k) {
        const FormulaName& name = model_.formula.names[k];
        if (const auto column = column_of(name)) {
            if (constants_.contains(name.text))
                refuse(name.offset, "this name is both a column and in problem.constants");
            if (std::ranges::count(model_.columns, *column) == 0) {
                model_.columns.push_back(*column);
                if (!name.is_measured) model_.predictors.push_back(*column);
            }
            return {Kind::column, *column};
        }
        if (constants_.contains(name.text)) return {Kind::constant, 0, constants_.at(name.text)};
        if (name.text == "pi" || name.text == "π") return {Kind::constant, 0, std::numbers::pi};
        if (name.text == "e" && is_only_a_base(k)) return {Kind::constant, 0, std::numbers::e};
        if (name.is_measured || name.is_quoted) {
            refuse(name.offset, fmt::format("{} {}, but the table has only {}", in_quotes(name.text),
                                            name.is_quoted ? "is in quotes as a column is"
                                                           : "is left of the = as a column is",
                                            listed_names(model_.column_names)));
        }
        if (std::ranges::count(formula_functions(), name.text, &FormulaFunction::name) > 0 &&
            name.text != "min" && name.text != "max") {
            refuse(name.offset, fmt::format("{} is a function, so its argument needs brackets", name.text));
        }
        if (name.text.find('.') != std::string::npos) {
            refuse(name.offset, fmt::format("a parameter's name has no point in it, and the columns are {}",
                                            listed_names(model_.column_names)));
        }
        if (model_.parameters.size() == Model::most_parameters) {
            refuse(name.offset, fmt::format("a formula may have {} parameters; write an objective file",
                                            Model::most_parameters));
        }
        model_.parameters.push_back(name.text);
        return {Kind::parameter, model_.parameters.size() - 1};
    }

    /// Any two short names are a letter apart, as a and x are, and t0 is a usual parameter beside t. So a
    /// short name counts only if it begins as an unread column's does.
    void warn_of_slip(const std::string& parameter) {
        for (std::size_t k = 0; k < model_.column_names.size(); ++k) {
            const std::string own = lowered(parameter);
            const std::string other = lowered(bare_name(model_.column_names[k]));
            const bool is_telling = std::max(own.size(), other.size()) > 2 ||
                                    (own[0] == other[0] && std::ranges::count(model_.columns, k) == 0);
            if (own != other && !(is_telling && differ_by_a_slip(own, other))) continue;
            model_.warnings.push_back(
                fmt::format("{} is fitted as a parameter; check that the column {} was not meant", parameter,
                            in_quotes(model_.column_names[k])));
            return;
        }
    }

    const std::map<std::string, double>& constants_;
    Model model_;
};

}  // namespace

std::vector<double> Model::node_values(std::span<const double> row, std::span<const double> point) const {
    std::vector<double> known;
    known.reserve(meanings.size());
    for (const auto& [kind, index, constant] : meanings) {
        known.push_back(kind == Meaning::Kind::column      ? row[index]
                        : kind == Meaning::Kind::parameter ? point[index]
                                                           : constant);
    }
    return formula.node_values(known);
}

Model::Sides Model::at(std::span<const double> row, std::span<const double> point) const {
    const std::vector<double> values = node_values(row, point);
    return {values[formula.measured], values.back()};
}

std::optional<std::size_t> Model::named_at(const FormulaNode& node, Meaning::Kind kind) const {
    if (node.kind != FormulaNode::Kind::name || meanings[node.name].kind != kind) return std::nullopt;
    return meanings[node.name].index;
}

bool Model::can_use(std::span<const double> row) const {
    return std::ranges::none_of(columns, [&](std::size_t column) { return std::isnan(row[column]); });
}

Model bind_formula(Formula formula, const std::vector<std::string>& column_names,
                   const std::map<std::string, double>& constants) {
    return FormulaBinder(std::move(formula), column_names, constants).bind();
}

}  // namespace rookery
