// The dual simplex method on a condensed tableau, with steepest edges and long steps. The tableau is no
// larger than the programme, whatever its shape, and every basis on the way gives valid duals.
#include "kernels/knapsack/simplex.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>
#include <optional>
#include <span>
#include <utility>

namespace rookery::knapsack {
namespace {

constexpr double tolerance = 1e-9;

/// This many updates of a cell take about ten seconds. The limit is a count and not a time, so that every
/// rank stops at the same basis.
constexpr double most_updates = 2e10;

/// A variable is an item's share or a constraint's slack.
struct Variable {
    std::size_t number;  ///< Slacks come after the items.
    double value;
    double upper;

    double excess() const { return std::max(-value, value - upper); }
};

/// Raising the j-th variable outside the basis by 1 lowers the i-th basic one by row(i)[j], and raises the
/// profit by gains_[j].
class Tableau {
  public:
    explicit Tableau(LinearProgramme programme)
        : gains_(std::move(programme.profits)), cells_(std::move(programme.weights)) {
        for (std::size_t item = 0; item < gains_.size(); ++item) outside_.push_back({item, 1, 1});
        for (const double capacity : programme.capacities) {
            const std::span weights = row(basic_.size());
            basic_.push_back({gains_.size() + basic_.size(),
                              capacity - std::accumulate(weights.begin(), weights.end(), 0.0), HUGE_VAL});
        }
    }

    /// Returns false once the basis is optimal.
    bool improve() {
        const auto i = steepest_row();
        if (!i) return false;
        Variable& leaving = basic_[*i];
        const double bound = leaving.value < 0 ? 0 : leaving.upper;
        const auto j = long_step(*i, leaving.value < 0 ? 1 : -1);
        if (!j) return false;
        shift(*j, (leaving.value - bound) / row(*i)[*j]);
        leaving.value = bound;
        pivot(*i, *j);
        return true;
    }

    Solution solution() const {
        Solution solution{std::vector<double>(outside_.size()), std::vector<double>(basic_.size())};
        for (const auto* variables : {&basic_, &outside_}) {
            for (const Variable& variable : *variables) {
                if (!is_slack(variable) && variable.value > 0)
                    solution.shares[variable.number] = std::min(variable.value, 1.0);
            }
        }
        for (std::size_t j = 0; j < outside_.size(); ++j) {
            if (is_slack(outside_[j]) && gains_[j] < 0 && std::isfinite(gains_[j]))
                solution.duals[outside_[j].number - outside_.size()] = -gains_[j];
        }
        return solution;
    }

  private:
    std::span<double> row(std::size_t i) { return {cells_.data() + i * gains_.size(), gains_.size()}; }

    bool is_slack(const Variable& variable) const { return variable.number >= outside_.size(); }

    /// Returns the basic variable that is furthest past a bound, relative to the length of its row in the
    /// inverse of the basis.
    std::optional<std::size_t> steepest_row() {
        std::vector<std::size_t> slacks;
        for (std::size_t j = 0; j < outside_.size(); ++j) {
            if (is_slack(outside_[j])) slacks.push_back(j);
        }
        std::optional<std::size_t> steepest;
        double most = 0;
        for (std::size_t i = 0; i < basic_.size(); ++i) {
            const double excess = basic_[i].excess();
            if (excess <= tolerance) continue;
            double squares = is_slack(basic_[i]) ? 1 : 0;
            for (const std::size_t j : slacks) squares += row(i)[j] * row(i)[j];
            if (excess * excess <= most * squares) continue;
            most = excess * excess / squares;
            steepest = i;
        }
        return steepest;
    }

    void shift(std::size_t j, double by) {
        outside_[j].value += by;
        for (std::size_t i = 0; i < basic_.size(); ++i) basic_[i].value -= row(i)[j] * by;
    }

    /// Flips the cheapest variables to their other bounds for as long as the i-th basic variable stays
    /// infeasible. Returns the variable whose flip would overshoot, which then enters the basis.
    std::optional<std::size_t> long_step(std::size_t i, double direction) {
        std::vector<std::pair<double, std::size_t>> costs;
        for (std::size_t j = 0; j < outside_.size(); ++j) {
            const double help = direction * (outside_[j].value == 0 ? -row(i)[j] : row(i)[j]);
            if (help > tolerance) costs.emplace_back(std::abs(gains_[j]) / help, j);
        }
        std::ranges::make_heap(costs, std::greater());
        for (; !costs.empty(); costs.pop_back()) {
            std::ranges::pop_heap(costs, std::greater());
            const std::size_t j = costs.back().second;
            if (costs.size() == 1 || std::abs(row(i)[j]) * outside_[j].upper >= basic_[i].excess()) return j;
            shift(j, outside_[j].value == 0 ? 1 : -1);
        }
        return std::nullopt;
    }

    void pivot(std::size_t i, std::size_t j) {
        const std::span pivots = row(i);
        const double inverse = 1 / std::exchange(pivots[j], 1.0);
        for (double& cell : pivots) cell *= inverse;
        const auto eliminate = [&](std::span<double> other) {
            const double factor = std::exchange(other[j], 0.0);
            for (std::size_t k = 0; factor != 0 && k < other.size(); ++k) other[k] -= factor * pivots[k];
        };
        for (std::size_t other = 0; other < basic_.size(); ++other) {
            if (other != i) eliminate(row(other));
        }
        eliminate(gains_);
        std::swap(basic_[i], outside_[j]);
    }

    std::vector<double> gains_;
    std::vector<double> cells_;
    std::vector<Variable> basic_;
    std::vector<Variable> outside_;
};

}  // namespace

Solution solve(LinearProgramme programme, const StopCheck& check_stop) {
    // Degenerate bases can cycle, so the steps are limited too.
    const auto rows = static_cast<double>(programme.capacities.size());
    const double most_steps =
        std::min(most_updates / static_cast<double>(programme.weights.size() + 1), 1000 + 100 * rows);
    Tableau tableau(std::move(programme));
    for (int step = 0; step < most_steps && tableau.improve(); ++step) check_stop();
    return tableau.solution();
}

}  // namespace rookery::knapsack
