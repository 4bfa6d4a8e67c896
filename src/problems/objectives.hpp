// The keys of a problem with several objectives.
#pragma once

#include "src/problems/load_context.hpp"

namespace rookery {

/// Returns `own`, followed by problem.objectives and problem.reference.
std::vector<Key> with_objective_keys(std::vector<Key> own);

/// Returns the names under problem.objectives, which may give just their number. There are none without it.
std::vector<std::string> objective_names(const Parameters& parameters);

/// Reads problem.goal, and the names and the reference point of several objectives.
void load_objectives(const LoadContext& context);

/// Refuses an objective named like a coordinate that has no name of its own, such as x0. It needs the box.
void refuse_objectives_named_as_coordinates(const Problem& problem);

/// Returns the words before the problem's name in the plan, such as "minimize".
std::string describe_goal(const Problem& problem);

}  // namespace rookery
