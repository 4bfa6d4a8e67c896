#include "src/solver/front_settling.hpp"

#include "kernels/pareto/hypervolume.hpp"

namespace rookery {
namespace {

/// A hypervolume must grow by this fraction for each objective, and a violation must fall by it.
constexpr double least_gain = 5e-4;

/// The box leaves out the worst twentieth of each objective's values, which may be strays. It has some width
/// even if all the points are one.
pareto::Extremes close_box(const Matrix& values, const Matrix& reference) {
    constexpr double margin = 0.25;
    constexpr double least_width = 1e-9;
    pareto::Extremes box = pareto::Extremes::of(values);
    std::vector<double> column;
    for (std::size_t k = 0; k < box.low.size(); ++k) {
        column.clear();
        for (Index row = 0; row < values.rows; ++row) column.push_back(values.row(row)[k]);
        const auto high = column.end() - 1 - std::ssize(column) / 20;
        std::nth_element(column.begin(), high, column.end());
        box.high[k] =
            *high + margin * (*high - box.low[k]) + least_width * std::abs(reference.cells[k] - *high);
    }
    return box;
}

bool is_a_gain(const FrontPoints& front, const Matrix& earlier, Index front_size) {
    // A box that fitted only the newer front would favour it, and so always find a gain.
    Matrix both = earlier;
    for (Index row = 0; row < front.values.rows; ++row) pareto::append(both, front.values.row(row));
    const pareto::Extremes box = close_box(both, front.reference);
    const std::vector<double> corner(box.low.size(), 1);
    const auto volume = [&](const Matrix& values) {
        return pareto::hypervolume(pareto::normalised(values, box), corner, front_size);
    };
    return volume(front.values) > (1 + least_gain * static_cast<double>(both.columns)) * volume(earlier);
}

}  // namespace

void FrontSettling::observe(const FrontPoints& front, Index iteration) {
    if (violation_ > 0 ? front.violation >= (1 - least_gain) * violation_
                       : !is_a_gain(front, values_.get(), values_.capacity()))
        return;
    values_.set(front.values);
    violation_ = front.violation;
    iteration_ = iteration;
}

// A search that has taken long to get here may also take long over its next gain.
bool FrontSettling::has_settled(Index iteration) const {
    constexpr Index least_patience = 200;
    constexpr Index most_patience = 1000;
    return iteration - iteration_ >= std::clamp(iteration_, least_patience, most_patience);
}

std::vector<StateArray> FrontSettling::state() {
    return {values_.array("front/last_gain/value"),
            StateArray::numbers("front/last_gain/violation", &violation_, 1),
            StateArray::numbers("front/last_gain/iteration", &iteration_, 1)};
}

}  // namespace rookery
