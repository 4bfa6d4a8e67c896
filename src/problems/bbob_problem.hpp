// What the built-in kind of problem does for COCO's bbob functions.
#pragma once

#include "src/problems/load_context.hpp"

namespace rookery {

/// Fills in the problem with the instance that the keys choose.
void load_bbob(int function, const LoadContext& context);

/// Returns the errors by which COCO measures a run.
Targets bbob_targets(double optimum);

}  // namespace rookery
