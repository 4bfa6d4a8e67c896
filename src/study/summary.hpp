#pragma once

#include "src/study/columns.hpp"

namespace rookery {

/// Returns a row for each variation, made from the rows of its runs. A run that has not ended has an empty
/// row.
CsvTable summarise(const Study& study, const Columns& columns, const std::vector<Cells>& rows);

}  // namespace rookery
