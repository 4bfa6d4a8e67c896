// Finds the columns that the user has chosen.
#pragma once

#include "src/readers/table/records.hpp"
#include "src/readers/table/table_options.hpp"

namespace rookery {

struct ChosenColumns {
    /// The index of a name that the header lacks.
    static constexpr std::size_t absent = std::numeric_limits<std::size_t>::max();

    /// The index in the file of each chosen column. The list is empty if every column is read.
    std::vector<std::size_t> indices;

    /// The line that holds the most of the chosen names. There is none if all were chosen by index.
    std::optional<Records> header = {};

    std::size_t names_found = 0;

    /// A message that says why the header does not serve, if it lacks a name or holds one twice.
    std::optional<std::string> fault = {};

    /// Throws InputError if there is a fault. The message begins with `file`.
    void require_all(const std::string& file) const;
};

/// Finds the chosen columns, given the line that is taken as the header.
ChosenColumns columns_under_header(const Records& header, const TableOptions& options);

ChosenColumns find_columns(std::string_view text, char separator, const TableOptions& options);

/// Returns the name without a unit in brackets at its end, and with _ for each space. So "dose rate (mM/s)"
/// becomes dose_rate.
std::string bare_name(std::string_view name);

/// Returns whether a column's name, with or without its unit, is among options.used_names.
bool is_used(const std::string& name, const TableOptions& options);

/// Returns the chosen column's place among these names, or ChosenColumns::absent.
std::size_t index_among(const std::vector<std::string>& names, const ColumnChoice& choice);

/// Whether the table is as R writes it, with quoted row names whose column is left out of the header.
bool omits_row_names(const Records& header, const Records& row);

}  // namespace rookery
