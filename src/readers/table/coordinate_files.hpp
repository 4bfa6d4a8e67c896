// Files of one number for each coordinate: shifts, bounds and points.
#pragma once

#include <filesystem>
#include <vector>

#include "kernels/problem/problem.hpp"
#include "src/readers/table/word_cells.hpp"

namespace rookery {

enum class Surplus { refuse, ignore };

struct CoordinateFile {
    std::vector<double> numbers;
    std::vector<std::string> warnings;
};

/// Reads `count` finite numbers from a row, a column or lines of any length. A header that holds the
/// coordinates' `names` says which number is which.
CoordinateFile read_coordinates(const std::filesystem::path& path, Index count, Surplus surplus,
                                const std::vector<std::string>& names = {});

struct Points {
    Matrix coordinates;
    std::vector<std::size_t> lines;  ///< The line on which each point starts.
    std::vector<std::string> warnings;
};

/// Reads a point from each row, or a single point laid out in any way. `names` are as for read_coordinates().
/// `front_header` names the coordinates and then the objectives, as a saved front does. In a file with that
/// header, the objectives' columns are passed over.
Points read_points(const std::filesystem::path& path, Index dimensions,
                   const std::vector<std::string>& names = {}, const WordLists& words = {},
                   const std::vector<std::string>& front_header = {});

}  // namespace rookery
