// The sizes, the boxes and the code of the built-in functions with several objectives.
#pragma once

#include "kernels/objective/tradeoffs.hpp"
#include "kernels/problem/problem.hpp"

namespace rookery::tradeoffs {

/// A ZDT function has two objectives. The others take any number.
constexpr bool has_two_objectives(Function function) { return function <= Function::zdt6; }
constexpr Index usual_objectives(Function function) { return has_two_objectives(function) ? 2 : 3; }

/// Returns whether every coordinate has the same bounds.
constexpr bool has_a_cubic_box(Function function) {
    return function != Function::zdt4 && function != Function::wfg4;
}

Index usual_dimensions(Function function, Index objectives);

/// Returns the lower (-1) or upper (+1) side of the function's box.
std::vector<double> side_of(Function function, Index dimensions, int direction);

/// The code must be run with the table.
ObjectiveCode code_of(Function function);
Matrix table_of(Function function);

}  // namespace rookery::tradeoffs
