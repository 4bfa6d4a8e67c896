// Files of one number for each coordinate: shifts, bounds and points.
#pragma once

#include <filesystem>
#include <vector>

#include "kernels/objective/problem.hpp"

namespace rookery {

enum class Surplus { refuse, ignore };

struct CoordinateFile {
    std::vector<double> numbers;
    std::optional<std::string> doubt;  ///< Where a surplus may hide a misreading.
};

/// `count` finite numbers, from a row, a column or lines of any length.
CoordinateFile read_coordinates(const std::filesystem::path& path, Index count, Surplus surplus);

struct Points {
    Matrix coordinates;
    std::vector<std::size_t> lines;  ///< Where each starts in its file.
};

/// A point in each row, or a single point laid out in any way.
Points read_points(const std::filesystem::path& path, Index dimensions);

}  // namespace rookery
