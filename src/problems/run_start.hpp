#pragma once

#include <string>

namespace rookery {

/// Says how one start of the program stands to the files that earlier ones have left.
struct RunStart {
    bool goes_on = false;
    bool may_replace = false;

    /// It is a digest of all that shapes the run, and so is the same in every start.
    std::string run_name = {};
};

}  // namespace rookery
