// A fit's part of a run's file.
#pragma once

#include "src/store/run_file.hpp"

namespace rookery {

void save_fit(const Fit& fit, RunRecord& record, const mpi::Communicator& ranks);

/// Returns nothing if the file holds no fit.
std::optional<Fit> read_fit(const RunFile& file, Index dimensions);

}  // namespace rookery
