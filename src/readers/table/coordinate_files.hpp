// Files of one number for each coordinate: shifts, bounds and points.
#pragma once

#include <filesystem>
#include <map>
#include <vector>

#include "kernels/problem/problem.hpp"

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

/// The words that a coordinate may take, under the index of each coordinate that has some.
using WordLists = std::map<Index, std::vector<std::string>>;

/// Reads a point from each row, or a single point laid out in any way. Under a header that holds all the
/// `names`, other columns are passed over, and a word stands for its place in its list. A header may call
/// unnamed coordinates by their `default_names`.
Points read_points(const std::filesystem::path& path, Index dimensions,
                   const std::vector<std::string>& names = {}, const WordLists& words = {},
                   const std::vector<std::string>& default_names = {});

}  // namespace rookery
