#pragma once

#include <string>
#include <string_view>

#include "kernels/problem/problem.hpp"

namespace rookery {

/// Returns source that defines rookery::run::file::Objective from an objective file, as scope.hpp describes.
/// `real` is "float" or "double".
std::string wrap_objective(const ObjectiveCode& code, std::string_view real);

}  // namespace rookery
