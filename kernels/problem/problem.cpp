#include "kernels/problem/problem.hpp"

#include <algorithm>
#include <cmath>

namespace rookery {

Scale<double> Problem::scale(Index i) const {
    const bool integer = std::ranges::binary_search(integers, i);
    return {integer ? std::ceil(lower[i]) + 0.0 : lower[i], integer ? std::floor(upper[i]) + 0.0 : upper[i],
            std::ranges::binary_search(logarithmic, i), integer};
}

double Problem::stored(Index i, double natural) const {
    return std::ranges::binary_search(logarithmic, i) ? std::log(natural) : natural;
}

Coordinates Problem::stored_side(const Coordinates& side, int direction) const {
    if (!is_scaled()) return side;
    return Coordinates([this, side, direction](Index i) {
        // The bound lies half a step beyond the last integer, so that this integer gets as much of the box as
        // the others.
        const double last = direction < 0 ? std::ceil(side[i]) : std::floor(side[i]);
        return stored(i, std::ranges::binary_search(integers, i) ? last + 0.5 * direction : side[i]);
    });
}

Index Problem::rough_cost() const {
    constexpr Index moving_a_coordinate = 4;
    const bool reads_table = objective.traits.form != Form::term;
    return moving_a_coordinate * dimensions + greatest(objective.parts, reads_table ? table.rows : 0);
}

}  // namespace rookery
