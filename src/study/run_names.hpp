#pragma once

#include <set>

#include "src/study/study.hpp"

namespace rookery {

struct RunNames {
    /// For each run, from its case, its settings and the content of its files. A row under that name is of
    /// the same run, however the study has been moved or added to.
    std::vector<std::string> names;
    std::set<std::filesystem::path> files_read;
};

RunNames name_runs(const Study& study);

}  // namespace rookery
