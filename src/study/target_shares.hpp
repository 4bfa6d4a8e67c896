// The share of a benchmark's targets that a study's runs have reached.
#pragma once

#include "src/study/columns.hpp"

namespace rookery {

/// Returns a row for each set of variations that differ only in problem.name and problem.instance. It gives
/// the share within 10, 100, ... evaluations a dimension, and in all. It has no rows if no run has targets.
CsvTable target_shares(const Study& study, const Columns& columns, const std::vector<Cells>& rows);

}  // namespace rookery
