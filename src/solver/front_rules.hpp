// What a run with several objectives may be told, and what `auto` chooses for one.
#pragma once

#include "src/solver/specification.hpp"

namespace rookery {

/// Throws KeyError unless the algorithm is for as many objectives as the problem has.
void require_algorithm_for(const Problem& problem, const Algorithm& algorithm);

/// Throws KeyError for any of the keys that would need one best point, or one value to compare islands by.
void refuse_keys_without_meaning_for_a_front(const Parameters& parameters);

/// Resolves `auto` to a mix of one algorithm.
void use_auto_for_a_front(Specification& specification, std::span<const Algorithm> known,
                          Parameters& parameters);

}  // namespace rookery
