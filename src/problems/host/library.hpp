// Scores points by calling rookery_score in a user's shared library.
#pragma once

#include "src/problems/host/point_scorer.hpp"

namespace rookery {

/// Throws InputError if the library cannot be loaded.
std::unique_ptr<PointScorer> load_library(const std::string& path, const Problem& problem);

}  // namespace rookery
