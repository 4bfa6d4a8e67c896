#pragma once

#include "src/study/study.hpp"

namespace rookery {

/// A name for each run, from its case, its settings and the content of its files. A row under that name is of
/// the same run, however the study has been moved or added to.
std::vector<std::string> run_names(const Study& study);

}  // namespace rookery
