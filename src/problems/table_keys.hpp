// The keys that name a table and say how to read it.
#pragma once

#include <array>

#include "src/config/config.hpp"
#include "src/readers/table/table_options.hpp"

namespace rookery {

inline constexpr std::array table_option_keys{"problem.columns", "problem.lines", "problem.decimal",
                                              "problem.missing"};

/// The options under the keys `columns`, `lines`, `decimal` and `missing` after this prefix. Throws KeyError.
TableOptions table_options(const Parameters& parameters, const std::string& prefix);

/// Fills in the problem's table from problem.data, if that is set.
void load_table(Config& config);

/// The names of the table's columns. There are none if it has no header.
std::vector<std::string> column_names(const Config& config);

}  // namespace rookery
