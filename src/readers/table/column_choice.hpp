// Finds the columns that the user has chosen.
#pragma once

#include "src/readers/table/records.hpp"
#include "src/readers/table/table_options.hpp"

namespace rookery {

struct ChosenColumns {
    std::vector<std::size_t> indices;  ///< Empty if every column is read.
    std::optional<Records> header;     ///< The line that holds the names, if any column was chosen by name.
};

/// R leaves the column of its row names out of the header, and puts those names in quotes.
bool omits_row_names(const Records& header, const Records& row);

/// Nothing is returned if no line holds the chosen names under this separator.
std::optional<ChosenColumns> find_columns(std::string_view text, char separator, const TableOptions& options);

/// The same, but it throws InputError if a name is missing from the header, or is in it twice.
ChosenColumns require_columns(std::string_view text, char separator, const TableOptions& options,
                              const std::string& file);

}  // namespace rookery
