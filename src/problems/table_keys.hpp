// These keys name a table and say how to read it.
#pragma once

#include "src/problems/load_context.hpp"
#include "src/readers/table/table_options.hpp"

namespace rookery {

/// The names of the table's columns are kept among the inputs under this key.
inline constexpr const char* column_names_key = "problem.data.names";

/// Returns the key problem.data, for the kinds of problem that take a table.
Key data_key();

/// Returns the keys that say how to read a table or a spreadsheet.
const std::vector<Key>& table_option_keys();

/// Returns the options under the keys `columns`, `lines`, `decimal` and `missing` after this prefix. Throws
/// KeyError.
TableOptions table_options(const Parameters& parameters, const std::string& prefix);

/// Fills in the problem's table from problem.data. If that is not set, it refuses the table's other keys.
void load_table(const LoadContext& context);

/// Returns the plan's line about the table, or nothing if there is none.
std::string describe_table(const Matrix& table, const Inputs& inputs);

}  // namespace rookery
