#pragma once

#include "kernels/backend/backend.hpp"
#include "kernels/islands/setup.hpp"

namespace rookery {

/// Compiles a user's objective file for a back end that has declared nothing yet, fills in its traits, and
/// tries it with its indices checked: on the first given start, two corners, and a few points of the start
/// box. Throws InputError on a compile error or an index out of range. Before each trial it calls
/// announce() with the place, such as "the lower corner of the box".
void prepare_objective_file(Backend& backend, Precision precision, Problem& problem,
                            const std::function<void(const std::string& place)>& announce);

}  // namespace rookery
