#pragma once

#include "src/study/columns.hpp"

namespace rookery {

/// A row for each variation, from the rows of its runs. Those that have not ended are empty.
Sheet summarise(const Study& study, const Columns& columns, const std::vector<Cells>& rows);

}  // namespace rookery
