// The built-in functions. Their formulas are ordinary objective files, in builtin/.
#pragma once

#include <span>
#include <string_view>

#include "kernels/problem/problem.hpp"

namespace rookery {

struct Builtin {
    std::string_view name;
    std::string_view summary;
    double half_width;  ///< The usual box runs from minus this to this.
    double optimum_at = 0;
    double optimum = 0;
    double optimum_per_dimension = 0;
    bool maximize = false;
    bool shiftable = true;

    double optimum_in(Index dimensions) const {
        return optimum + optimum_per_dimension * static_cast<double>(dimensions);
    }
};

std::span<const Builtin> builtins();

/// Null if there is none of that name.
const Builtin* find_builtin(std::string_view name);

ObjectiveCode code_of(const Builtin& builtin);

/// The coordinates of `problem.shift = random`: inside the middle 80 % of the bounds, whatever the seed.
Coordinates random_shift(const Coordinates& lower, const Coordinates& upper);

}  // namespace rookery
