// Merges the best members of every island into a front. All ranks see the same members in the same order, so
// they reach the same front, and it does not depend on how many they are.
#pragma once

#include "kernels/pareto/dominance.hpp"
#include "src/solver/loop_context.hpp"

namespace rookery {

/// Values are as the kernels minimise them, and positions are in the user's units.
struct FrontPoints {
    /// Unless it is 0, no point has been feasible. There is then at most one row, which violates least.
    double violation;
    Matrix values;
    Matrix positions;
    Matrix reference;  ///< It has one row, or none until some point has had finite values.

    /// The value is the negated hypervolume.
    Score<double> score(Index front_size) const;
};

/// Returns the front of the earlier points and the islands' present members. It is collective.
FrontPoints merged_with_islands(const FrontPoints& earlier, const LoopContext& context);

/// Returns the front of both, with the reference of `own` if it has one. It is never worse than `saved`.
FrontPoints merged_with_saved(const FrontPoints& own, FrontPoints saved, Index front_size);

}  // namespace rookery
