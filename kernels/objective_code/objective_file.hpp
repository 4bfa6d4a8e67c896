#pragma once

#include "kernels/backend/backend.hpp"
#include "kernels/islands/setup.hpp"

namespace rookery {

/// Compiles a user's objective file, and fills in its traits. The back end must have declared nothing yet.
/// The objective is then tried with its indices checked, on the first given start, two corners, and a few
/// points of the start box. Before each trial, announce() gets the place, such as "the lower corner of the
/// box". Throws InputError on a compile error or an index out of range.
void prepare_objective_file(Backend& backend, Precision precision, Problem& problem,
                            const std::function<void(const std::string& place)>& announce);

}  // namespace rookery
