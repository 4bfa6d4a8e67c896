// A model as a user writes it, such as y = a * exp(-k * t).
#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace rookery {

/// A function that a formula may call.
struct FormulaFunction {
    /// How the size of its result follows from its arguments' sizes.
    enum class Sizing {
        pure,      ///< Its argument has no unit, and neither has its result.
        any_unit,  ///< Its arguments share any unit, and its result has none.
        same,      ///< Its result has the unit of its arguments.
        root,      ///< Its result has the square root of its argument's unit.
    };

    std::string_view name;
    std::string_view in_code;  ///< Its name in an objective file.
    int arguments;
    Sizing sizing;
    double (*apply)(double, double);
};

struct FormulaNode {
    enum class Kind { number, name, call, negate, add, subtract, multiply, divide, power };

    Kind kind;
    double number = 0;
    std::size_t name = 0;  ///< Its place in Formula::names.
    const FormulaFunction* function = nullptr;
    std::size_t left = 0;  ///< The places of its operands, which come before it. A lone one is in both.
    std::size_t right = 0;
};

struct FormulaName {
    std::string text;
    std::size_t offset;  ///< Where it is first used.
    bool is_quoted;
    bool is_measured;  ///< It says whether the name stands left of the equals sign.
};

struct Formula {
    static constexpr std::size_t most_bytes = 10'000;
    static constexpr int most_depth = 100;

    std::string text;
    std::vector<FormulaNode> nodes;
    std::vector<FormulaName> names;  ///< They are in the order of their first use.
    std::size_t equals_sign = 0;     ///< Its offset in the text.
    std::size_t measured = 0;        ///< The node of the left side. The right side is the last node.

    /// Returns the cause, and under it the formula with a mark at this byte.
    std::string pointing_at(std::size_t offset, const std::string& cause) const;

    /// Returns the value of every node, given that of every name.
    std::vector<double> node_values(const std::vector<double>& name_values) const;
};

/// Throws InputError, which points at the mistake.
Formula parse_formula(std::string text);

const std::vector<FormulaFunction>& formula_functions();

}  // namespace rookery
