// Takes a run from its request to its result.
#pragma once

#include "src/config/config.hpp"
#include "src/driver/run_context.hpp"

namespace rookery {

/// Every rank calls these, inside RunContext::run_collectively().
Result solve(const Request& request, const RunContext& context);

/// Does the same for entries that have already been gathered. Of the request, only `overwrite` and `resume`
/// are used. No file is read for a key that the `inputs` hold.
Result solve(const Entries& entries, const Request& request, const RunContext& context, Inputs inputs = {});

/// Resumes a saved run. The request's configuration file is not read.
Result resume(const std::filesystem::path& saved, const Request& request, const RunContext& context,
              const CallerInputs* from_caller = nullptr);

/// Refuses a request to resume that has no file to go on from, or that would also overwrite it.
void check_resume_flag(const Request& request, const Entries& entries);

}  // namespace rookery
