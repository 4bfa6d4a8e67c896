#pragma once

#include "kernels/objective_code/builtins.hpp"
#include "src/config/config.hpp"

namespace rookery {

inline constexpr std::string_view constants_prefix = "problem.constants.";

/// Loads the objective and its table. Returns the built-in function, if it is one.
const Builtin* load_objective(Config& config);

/// The objective as the plan names it.
std::string objective_name(const Parameters& parameters);

}  // namespace rookery
