// The built-in functions. Their formulas are ordinary objective files, in objective/builtin/.
#pragma once

#include <span>
#include <string_view>

#include "kernels/problem/problem.hpp"

namespace rookery {

enum class Suite { none, bbob, cec2013, tradeoffs };

struct Builtin {
    std::string_view name;
    std::string_view summary;
    double half_width;  ///< The usual bounds are -half_width and half_width.
    double optimum_at = 0;
    double optimum = 0;
    double optimum_per_dimension = 0;
    bool maximize = false;
    bool shiftable = true;

    /// The code and the optimum of a suite's functions come from bbob_instance.hpp, cec2013_function.hpp or
    /// tradeoff_function.hpp.
    Suite suite = Suite::none;
    int number_in_suite = 0;

    double optimum_in(Index dimensions) const {
        return optimum + optimum_per_dimension * static_cast<double>(dimensions);
    }
};

std::span<const Builtin> builtins();

/// Returns null if no built-in function has that name.
const Builtin* find_builtin(std::string_view name);

ObjectiveCode code_of(const Builtin& builtin);

/// Returns the shift for `problem.shift = random`. It lies in the middle 80 % of the bounds, and does not
/// depend on the run's seed.
Coordinates random_shift(const Coordinates& lower, const Coordinates& upper);

}  // namespace rookery
