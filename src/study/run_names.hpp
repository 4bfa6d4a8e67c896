#pragma once

#include <set>

#include "src/study/study.hpp"

namespace rookery {

struct RunNames {
    /// Each run's name is made from its case, its settings and the content of its files. So a row with that
    /// name belongs to the same run, even if the study has been moved or extended.
    std::vector<std::string> names;
    std::set<std::filesystem::path> files_read;
};

RunNames name_runs(const Study& study);

}  // namespace rookery
