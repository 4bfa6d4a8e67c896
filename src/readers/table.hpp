// A user's table of data, as a spreadsheet or a script saved it.
#pragma once

#include <filesystem>

#include "kernels/objective/problem.hpp"

namespace rookery {

struct DataTable {
    Matrix numbers;
    std::vector<std::string> names;  ///< Of the columns, if there is a header.
    std::optional<std::string> warning;
};

/// Throws InputError, naming the line, on anything that could be read in two ways.
DataTable read_table(const std::filesystem::path& path);

/// `text` comes from read_text(), and `name` is for messages.
DataTable parse_table(std::string_view text, const std::string& name);

}  // namespace rookery
