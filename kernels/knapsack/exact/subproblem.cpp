#include "kernels/knapsack/exact/subproblem.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

namespace rookery::knapsack {
namespace {

double weighed(const IntegerProgramme::Column& column, const double* factors) {
    double sum = 0;
    for (const auto& [row, value] : column.weights) sum += factors[row] * value;
    return sum;
}

/// A copy of a node must be cheap, so its work space is kept apart from it.
struct PivotSpace {
    struct Breakpoint {
        double ratio;
        double reach;
        Subproblem::Variable* variable;
    };

    std::vector<double> duals;
    std::vector<double> rest;
    std::vector<Breakpoint> breakpoints;
};

PivotSpace& pivot_space() {
    thread_local PivotSpace space;
    return space;
}

}  // namespace

Subproblem::Subproblem(const IntegerProgramme& programme)
    : taken(programme.columns.size() - programme.capacities.size()),
      room(programme.capacities),
      inverse_(room.size() * room.size()) {
    for (const IntegerProgramme::Column& column : programme.columns) {
        Variable& variable = open.emplace_back(Variable{&column, open.size(), column.most});
        if (!is_slack(variable)) continue;
        variable.basic_row = static_cast<int>(variable.index - taken.size());
        row_of_inverse(variable.basic_row)[variable.basic_row] = 1;
    }
}

double Subproblem::relax(double wanted, Allowance& allowance) {
    Index steps = 2 * std::ssize(inverse_);
    for (const Variable& variable : open) steps += 3 * std::ssize(variable.column->weights) + 16;
    // The limit ends any cycle among degenerate bases.
    for (Index pivots_left = 50 + 10 * std::ssize(room);; --pivots_left) {
        const double bound = price();
        if (!allowance.spend(steps) || bound < wanted) return bound;
        Variable* const leaving = most_infeasible();
        Variable* const entering = leaving != nullptr && pivots_left > 0 ? entering_for(*leaving) : nullptr;
        if (entering == nullptr) return bound;
        pivot(*leaving, *entering);
    }
}

/// Puts each variable outside the basis at the end of its range that pays, and returns the bound.
double Subproblem::price() {
    std::vector<double>& duals = pivot_space().duals;
    std::vector<double>& rest = pivot_space().rest;
    duals.assign(room.size(), 0);
    for (const Variable& variable : open) {
        if (variable.basic_row < 0 || is_slack(variable)) continue;
        const double* const row = row_of_inverse(variable.basic_row);
        for (std::size_t c = 0; c < duals.size(); ++c) duals[c] += variable.column->profit * row[c];
    }
    rest = room;
    double bound = profit;
    double magnitude = profit;
    for (std::size_t c = 0; c < duals.size(); ++c) {
        bound += duals[c] * room[c];
        magnitude += std::abs(duals[c]) * room[c];
    }
    for (Variable& variable : open) {
        const IntegerProgramme::Column& column = *variable.column;
        variable.reduced = column.profit - weighed(column, duals.data());
        bound += variable.range * std::max(variable.reduced, 0.0);
        magnitude += variable.range * column.profit;
        if (variable.basic_row >= 0) continue;
        // A variable that breaks even stays where the last ratio test has left it.
        const bool is_even = std::abs(variable.reduced) <= 1e-9 * (column.profit + 1);
        variable.value = (is_even ? variable.value > 0 : variable.reduced > 0) ? variable.range : 0;
        if (variable.value == 0) continue;
        for (const auto& [row, weight] : column.weights) rest[row] -= variable.value * weight;
    }
    return bound + 0x1p-51 * static_cast<double>(open.size() + room.size()) * magnitude;
}

/// Works out the basic variables' values, and returns the one that is furthest outside its range, if any.
Subproblem::Variable* Subproblem::most_infeasible() {
    const std::vector<double>& rest = pivot_space().rest;
    Variable* worst = nullptr;
    double worst_score = 0;
    for (Variable& variable : open) {
        if (variable.basic_row < 0) continue;
        const double* const row = row_of_inverse(variable.basic_row);
        double norm = 0;
        variable.value = 0;
        for (std::size_t c = 0; c < rest.size(); ++c) {
            variable.value += row[c] * rest[c];
            norm += row[c] * row[c];
        }
        // Dividing by the norm is the rule of the steepest edge.
        const double excess = std::max(-variable.value, variable.value - variable.range);
        if (excess <= 1e-9 || excess * excess <= worst_score * norm) continue;
        worst = &variable;
        worst_score = excess * excess / norm;
    }
    return worst;
}

/// This is the long-step ratio test. It flips variables to their other ends while the leaving one stays
/// outside its range, and returns the first that would bring it inside.
Subproblem::Variable* Subproblem::entering_for(const Variable& leaving) {
    const bool is_above = leaving.value > 0;
    const double* const row = row_of_inverse(leaving.basic_row);
    std::vector<PivotSpace::Breakpoint>& breakpoints = pivot_space().breakpoints;
    breakpoints.clear();
    for (Variable& variable : open) {
        if (variable.basic_row >= 0) continue;
        const double rate = weighed(*variable.column, row) * (is_above == (variable.value == 0) ? 1 : -1);
        if (rate > 1e-9)
            breakpoints.push_back({std::abs(variable.reduced) / rate, rate * variable.range, &variable});
    }
    const auto is_later = [](const auto& a, const auto& b) {
        return a.ratio != b.ratio ? a.ratio > b.ratio : a.variable > b.variable;
    };
    std::ranges::make_heap(breakpoints, is_later);
    for (double excess = is_above ? leaving.value - leaving.range : -leaving.value; !breakpoints.empty();) {
        Variable* const next = breakpoints.front().variable;
        excess -= breakpoints.front().reach;
        if (excess <= 0 || breakpoints.size() == 1) return next;
        next->value = next->range - next->value;
        std::ranges::pop_heap(breakpoints, is_later);
        breakpoints.pop_back();
    }
    return nullptr;
}

void Subproblem::pivot(Variable& leaving, Variable& entering) {
    entering.basic_row = std::exchange(leaving.basic_row, -1);
    double* const pivot_row = row_of_inverse(entering.basic_row);
    const double scale = 1 / weighed(*entering.column, pivot_row);
    for (std::size_t c = 0; c < room.size(); ++c) pivot_row[c] *= scale;
    for (int other = 0; other < std::ssize(room); ++other) {
        double* const row = row_of_inverse(other);
        const double factor = other == entering.basic_row ? 0 : weighed(*entering.column, row);
        for (std::size_t c = 0; factor != 0 && c < room.size(); ++c) row[c] -= factor * pivot_row[c];
    }
}

bool Subproblem::narrow(double gap) {
    for (Variable& variable : open) {
        if (variable.basic_row >= 0 || is_slack(variable) ||
            variable.range * std::abs(variable.reduced) <= gap)
            continue;
        const double allowed = std::floor(gap / std::abs(variable.reduced));
        if (variable.reduced > 0 && !take(variable, variable.range - allowed)) return false;
        variable.range = allowed;
    }
    std::erase_if(open,
                  [](const Variable& variable) { return variable.range == 0 && variable.basic_row < 0; });
    return true;
}

bool Subproblem::take(Variable& variable, double count) {
    taken[variable.index] += count;
    profit += count * variable.column->profit;
    variable.range -= count;
    variable.value -= count;
    bool fits = true;
    for (const auto& [row, weight] : variable.column->weights) fits &= (room[row] -= count * weight) >= 0;
    return fits;
}

}  // namespace rookery::knapsack
