#pragma once

#include "src/problems/problem_kind.hpp"

namespace rookery {

/// Each of these is defined beside its kind.
ProblemKindInfo builtin_kind();
ProblemKindInfo source_kind();
ProblemKindInfo library_kind();
ProblemKindInfo command_kind();
ProblemKindInfo knapsack_kind();

const std::vector<ProblemKindInfo>& problem_kinds();

/// Returns the kind that the keys choose. Throws InputError if they do not choose exactly one, or if a key
/// belongs only to other kinds.
const ProblemKindInfo& problem_kind_of(const Parameters& parameters);

}  // namespace rookery
