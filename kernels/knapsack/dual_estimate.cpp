#include "kernels/knapsack/dual_estimate.hpp"

#include <algorithm>
#include <cmath>

namespace rookery::knapsack {
namespace {

/// The Hessian of the smoothed dual, which says how the overloads fall as the duals rise. It is symmetric, so
/// only its lower triangle is kept.
class DualHessian {
  public:
    explicit DualHessian(std::size_t size) : size_(size), cells_(size * size) {}

    void add(std::span<const double> weights) {
        for (std::size_t row = 0; row < size_; ++row) {
            for (std::size_t k = 0; k <= row; ++k) at(row, k) += weights[row] * weights[k];
        }
    }

    /// Solves by elimination for the change in the duals that clears the overloads. A dual does not change if
    /// it is `held` or has no effect.
    std::vector<double> solve(std::vector<double> overloads, std::vector<bool> held) && {
        // Repeated constraints would make it singular.
        for (std::size_t k = 0; k < size_; ++k) at(k, k) *= 1 + 1e-6;
        for (std::size_t k = 0; k < size_; ++k) {
            held[k] = held[k] || at(k, k) <= 0;
            for (std::size_t row = k + 1; !held[k] && row < size_; ++row) {
                const double factor = at(row, k) / at(k, k);
                overloads[row] -= factor * overloads[k];
                for (std::size_t column = k + 1; column <= row; ++column)
                    at(row, column) -= factor * at(column, k);
            }
        }
        std::vector<double> change(size_);
        for (std::size_t k = size_; k-- > 0;) {
            for (std::size_t row = k + 1; row < size_; ++row) overloads[k] -= at(row, k) * change[row];
            if (!held[k]) change[k] = overloads[k] / at(k, k);
        }
        return change;
    }

  private:
    double& at(std::size_t row, std::size_t column) { return cells_[row * size_ + column]; }

    std::size_t size_;
    std::vector<double> cells_;
};

void newton_step(const Instance& instance, std::span<const Index> items, std::span<const double> room,
                 std::vector<double>& duals, std::size_t in_band) {
    std::vector<double> reduced(items.size());
    std::ranges::transform(items, reduced.begin(),
                           [&](Index item) { return instance.reduced_profit(item, duals); });
    std::vector<double> order = reduced;
    const auto edge = order.begin() + static_cast<std::ptrdiff_t>(in_band);
    std::ranges::nth_element(order, edge, {}, [](double profit) { return std::abs(profit); });
    const double width = 2 * std::abs(*edge);
    if (width == 0) return;

    DualHessian hessian(room.size());
    std::vector<double> overloads(room.size());
    std::vector<double> weights(room.size());
    for (std::size_t k = 0; k < items.size(); ++k) {
        const double share = std::min(0.5 + reduced[k] / width, 1.0);
        if (share <= 0) continue;
        std::ranges::transform(instance.weights_of(items[k]), weights.begin(),
                               [](Index weight) { return static_cast<double>(weight); });
        for (std::size_t c = 0; c < room.size(); ++c) overloads[c] += share * weights[c];
        if (share < 1) hessian.add(weights);
    }
    std::vector<bool> held;
    for (std::size_t c = 0; c < room.size(); ++c) {
        overloads[c] -= room[c];
        held.push_back(duals[c] == 0 && overloads[c] < 0);
    }
    const std::vector<double> change = std::move(hessian).solve(std::move(overloads), std::move(held));
    for (std::size_t c = 0; c < room.size(); ++c) {
        if (std::isfinite(width * change[c])) duals[c] = std::clamp(duals[c] + width * change[c], 0.0, 1e30);
    }
}

}  // namespace

std::vector<double> refined_duals(const Instance& instance, std::span<const Index> items,
                                  std::span<const double> room, std::vector<double> duals,
                                  std::size_t narrowest) {
    for (std::size_t in_band = items.size() / 4; in_band > narrowest; in_band /= 2)
        newton_step(instance, items, room, duals, in_band);
    for (int step = 0; step < 3; ++step) newton_step(instance, items, room, duals, narrowest);
    return duals;
}

}  // namespace rookery::knapsack
