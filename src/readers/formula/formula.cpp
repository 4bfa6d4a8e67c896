#include "src/readers/formula/formula.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "src/readers/text.hpp"

namespace rookery {

const std::vector<FormulaFunction>& formula_functions() {
    using enum FormulaFunction::Sizing;
    static const std::vector<FormulaFunction> functions{
        {"exp", "exp", 1, pure, [](double a, double) { return std::exp(a); }},
        {"log", "log", 1, any_unit, [](double a, double) { return std::log(a); }},
        {"ln", "log", 1, any_unit, [](double a, double) { return std::log(a); }},
        {"log10", "log10", 1, any_unit, [](double a, double) { return std::log10(a); }},
        {"log2", "log2", 1, any_unit, [](double a, double) { return std::log2(a); }},
        {"log1p", "log1p", 1, pure, [](double a, double) { return std::log1p(a); }},
        {"expm1", "expm1", 1, pure, [](double a, double) { return std::expm1(a); }},
        {"sqrt", "sqrt", 1, root, [](double a, double) { return std::sqrt(a); }},
        {"abs", "fabs", 1, same, [](double a, double) { return std::fabs(a); }},
        {"sin", "sin", 1, pure, [](double a, double) { return std::sin(a); }},
        {"cos", "cos", 1, pure, [](double a, double) { return std::cos(a); }},
        {"tan", "tan", 1, pure, [](double a, double) { return std::tan(a); }},
        {"asin", "asin", 1, pure, [](double a, double) { return std::asin(a); }},
        {"acos", "acos", 1, pure, [](double a, double) { return std::acos(a); }},
        {"atan", "atan", 1, pure, [](double a, double) { return std::atan(a); }},
        {"sinh", "sinh", 1, pure, [](double a, double) { return std::sinh(a); }},
        {"cosh", "cosh", 1, pure, [](double a, double) { return std::cosh(a); }},
        {"tanh", "tanh", 1, pure, [](double a, double) { return std::tanh(a); }},
        {"asinh", "asinh", 1, pure, [](double a, double) { return std::asinh(a); }},
        {"erf", "erf", 1, pure, [](double a, double) { return std::erf(a); }},
        {"erfc", "erfc", 1, pure, [](double a, double) { return std::erfc(a); }},
        {"arcsin", "asin", 1, pure, [](double a, double) { return std::asin(a); }},
        {"arccos", "acos", 1, pure, [](double a, double) { return std::acos(a); }},
        {"arctan", "atan", 1, pure, [](double a, double) { return std::atan(a); }},
        {"min", "min", 2, same, [](double a, double b) { return std::min(a, b); }},
        {"max", "max", 2, same, [](double a, double b) { return std::max(a, b); }},
        {"atan2", "atan2", 2, any_unit, [](double a, double b) { return std::atan2(a, b); }},
        {"pow", "pow", 2, pure, [](double a, double b) { return std::pow(a, b); }},
    };
    return functions;
}

std::string Formula::pointing_at(std::size_t offset, const std::string& cause) const {
    constexpr std::size_t most_on_each_side = 70;
    std::size_t first = offset - std::min(offset, most_on_each_side);
    std::size_t end = std::min(offset + most_on_each_side, text.size());
    while (first < offset && continues_a_character(text[first])) ++first;
    while (end < text.size() && continues_a_character(text[end])) ++end;
    const std::string shown = on_one_line(text.substr(first, end - first));
    const std::string_view before = std::string_view(shown).substr(0, offset - first);
    const auto column = std::ssize(before) - std::ranges::count_if(before, continues_a_character);
    return fmt::format("{}\n    {}\n    {:>{}}", cause, shown, '^', column + 1);
}

std::vector<double> Formula::node_values(const std::vector<double>& name_values) const {
    std::vector<double> values(nodes.size());
    const auto value_of = [&](const FormulaNode& node) {
        const double a = values[node.left];
        const double b = values[node.right];
        switch (node.kind) {
            using enum FormulaNode::Kind;
            case number:
                return node.number;
            case name:
                return name_values[node.name];
            case call:
                return node.function->apply(a, b);
            case negate:
                return -a;
            case add:
                return a + b;
            case subtract:
                return a - b;
            case multiply:
                return a * b;
            case divide:
                return a / b;
            case power:
                break;
        }
        return std::pow(a, b);
    };
    for (std::size_t k = 0; k < nodes.size(); ++k) values[k] = value_of(nodes[k]);
    return values;
}

}  // namespace rookery
