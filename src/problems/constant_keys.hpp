// The numbers under problem.constants, which an objective file, a formula or a command reads by name.
#pragma once

#include "kernels/islands/parameters.hpp"

namespace rookery {

/// Returns the key that sets this constant.
std::string constant_key(const std::string& name);

/// Returns the constants by name. Throws KeyError if a name is not an identifier.
std::map<std::string, double> given_constants(const Parameters& parameters);

/// Does the same, and also refuses the names that have a meaning of their own in an objective file.
std::map<std::string, double> constants_for_a_file(const Parameters& parameters);

}  // namespace rookery
