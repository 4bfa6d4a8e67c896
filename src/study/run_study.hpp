// Carries a study out: each run on one rank, and rank 0 writing the rows as they come.
#pragma once

#include "src/driver/run_context.hpp"
#include "src/study/sheet.hpp"
#include "src/study/study.hpp"

namespace rookery {

/// Only its status is on every rank.
struct StudyReport {
    Status status = Status::done;  ///< A failure only if every run has failed.
    Sheet summary;
    std::string output;
    std::string summary_output;
};

/// Every rank calls it, inside RunContext::run_collectively().
StudyReport run_study(const Study& study, bool overwrite, const RunContext& context);

}  // namespace rookery
