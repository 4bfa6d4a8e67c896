// Loads the keys that say where to search: the dimensions, names, bounds, scales and starting points.
#pragma once

#include "src/problems/load_context.hpp"
#include "src/readers/table/coordinate_files.hpp"

namespace rookery {

/// Fills in the goal, the box and the starts of a function of real numbers.
void load_search_space(const LoadContext& context);

/// Fills in only the dimensions, names, bounds and scales.
void load_box(const LoadContext& context);

/// Reads a file of the problem's points, which are in natural units.
Points read_points_of(const Problem& problem, const std::string& path);

/// Fills in the starting points from problem.start, if that is set. If `whole_because` is given, every
/// coordinate must be a whole number, and the error message gives that text as the reason.
void load_starts(const LoadContext& context, const char* whole_because = nullptr);

/// Reads one number for each coordinate from the file that the key names.
Coordinates coordinates_in_file(const LoadContext& context, const std::string& key, Surplus surplus);

/// Returns whether the search can reach this point, which is in natural units.
bool can_land_on(const std::vector<double>& point, const Problem& problem);

}  // namespace rookery
