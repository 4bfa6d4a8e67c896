#include "src/problems/search_space.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>
#include <set>

#include "src/problems/caller_inputs.hpp"
#include "src/problems/levels.hpp"
#include "src/problems/names.hpp"
#include "src/problems/objectives.hpp"
#include "src/problems/precision.hpp"
#include "src/readers/text.hpp"

namespace rookery {
namespace {

struct Side {
    std::string key;
    const Coordinates& values;
};

void require_length(const Problem& problem, const std::string& key, Index length, const char* items) {
    if (length == problem.dimensions) return;
    throw KeyError(key, fmt::format("{} has {} {}, but problem.dimensions = {}; give one for each coordinate",
                                    key, length, items, problem.dimensions));
}

void warn(const LoadContext& context, const std::string& key, const std::vector<std::string>& warnings) {
    for (const std::string& warning : warnings)
        context.warnings.push_back(fmt::format("{}: {}", key, warning));
}

class BoxLoader {
  public:
    explicit BoxLoader(const LoadContext& context)
        : context_(context), keys_(context.parameters), problem_(context.problem) {}

    void load() {
        load_dimensions();
        load_names();
        load_boxes();
        load_scales();
        load_levels(keys_, problem_);
    }

  private:
    template <class Item>
    const std::vector<Item>* list(const std::string& key) const {
        return keys_.has(key) ? std::get_if<std::vector<Item>>(&keys_.at(key)) : nullptr;
    }

    void load_dimensions() {
        const auto* all_names = list<std::string>("problem.names");
        for (const char* key : {"problem.lower", "problem.upper"}) {
            if (all_names != nullptr && count_choices(keys_) == std::ssize(*all_names))
                keys_.set_default(key, 0.0);
            if (!keys_.has(key))
                throw InputError(fmt::format("{} is not set; give a number, a list or a file", key));
            const auto* bounds = list<double>(key);
            if (bounds == nullptr) continue;
            if (all_names != nullptr && all_names->size() != bounds->size() &&
                !keys_.has("problem.dimensions")) {
                throw KeyError(key, fmt::format("{} has {} numbers, but problem.names has {} names; give one "
                                                "for each, and 0 for a choice",
                                                key, bounds->size(), all_names->size()));
            }
            keys_.set_default("problem.dimensions", Index{std::ssize(*bounds)});
        }
        if (const auto* names = list<std::string>("problem.names")) {
            keys_.set_default("problem.dimensions", Index{std::ssize(*names)});
        }
        if (!keys_.has("problem.dimensions")) {
            throw InputError(
                "problem.dimensions is not set; give the number of coordinates, as in problem.dimensions=30");
        }
        problem_.dimensions = keys_.integer("problem.dimensions");
    }

    void load_names() {
        const auto* names = list<std::string>("problem.names");
        if (names == nullptr) return;
        require_length(problem_, "problem.names", std::ssize(*names), "names");
        for (const std::string& name : *names) {
            if (is_one_line(name) && index_of_name_.try_emplace(name, std::ssize(index_of_name_)).second)
                continue;
            throw KeyError(
                "problem.names",
                fmt::format("problem.names: {} is empty, is not one line, or comes twice", in_quotes(name)));
        }
        problem_.names = *names;
    }

    Coordinates coordinates(const std::string& key) {
        if (const auto* number = std::get_if<double>(&keys_.at(key))) return Coordinates(*number);
        const auto* numbers = list<double>(key);
        if (numbers == nullptr) return coordinates_in_file(context_, key, Surplus::refuse);
        require_length(problem_, key, std::ssize(*numbers), "numbers");
        return Coordinates(*numbers);
    }

    Index distinct(const Side& a, const Side& b) const {
        return a.values.varies() || b.values.varies() ? problem_.dimensions : 1;
    }

    void require_order(const Side& low, const Side& high, const std::string& blamed) const {
        for (Index i = 0; i < distinct(low, high); ++i) {
            if (low.values[i] <= high.values[i]) continue;
            throw KeyError(
                blamed,
                fmt::format("{} = {} is above {} = {}{}", low.key, low.values[i], high.key, high.values[i],
                            distinct(low, high) > 1 ? fmt::format(" in coordinate {}", i) : ""));
        }
    }

    void load_boxes() {
        const Side lower{"problem.lower", problem_.lower};
        const Side upper{"problem.upper", problem_.upper};
        problem_.lower = coordinates(lower.key);
        problem_.upper = coordinates(upper.key);
        require_order(lower, upper, lower.key);

        const Side start_lower{"problem.start_lower", problem_.start_lower};
        const Side start_upper{"problem.start_upper", problem_.start_upper};
        problem_.start_lower = keys_.has(start_lower.key) ? coordinates(start_lower.key) : problem_.lower;
        problem_.start_upper = keys_.has(start_upper.key) ? coordinates(start_upper.key) : problem_.upper;
        require_order(lower, start_lower, start_lower.key);
        require_order(start_upper, upper, start_upper.key);
        require_order(start_lower, start_upper, start_lower.key);
    }

    /// Returns the coordinates that the key gives by index or by name, in rising order.
    std::vector<Index> indices(const std::string& key) const {
        std::set<Index> found;
        if (const auto* numbers = list<double>(key)) {
            for (const double index : *numbers) {
                if (index < 0 || index >= static_cast<double>(problem_.dimensions) ||
                    index != std::floor(index)) {
                    throw KeyError(key, fmt::format("{} holds {}, but indices run from 0 to {}", key, index,
                                                    problem_.dimensions - 1));
                }
                found.insert(static_cast<Index>(index));
            }
        } else if (const auto* names = list<std::string>(key)) {
            for (const std::string& name : *names) {
                const auto place = index_of_name_.find(name);
                if (place == index_of_name_.end()) {
                    throw KeyError(
                        key, fmt::format("{} holds {}, which is no index and is not in problem.names", key,
                                         in_quotes(name)));
                }
                found.insert(place->second);
            }
        }
        return {found.begin(), found.end()};
    }

    void load_scales() {
        problem_.integers = indices("problem.integers");
        problem_.logarithmic = indices("problem.log");
        for (const Index i : problem_.integers) {
            if (std::ceil(problem_.lower[i]) <= problem_.upper[i]) continue;
            throw KeyError(
                "problem.integers",
                fmt::format("problem.integers: the bounds [{}, {}] of coordinate {} hold no integer",
                            problem_.lower[i], problem_.upper[i], i));
        }
        for (const Index i : problem_.logarithmic) {
            if (problem_.lower[i] > 0) continue;
            throw KeyError(
                "problem.log",
                fmt::format(
                    "problem.log: coordinate {} has the lower bound {}, but a log scale needs one above 0", i,
                    problem_.lower[i]));
        }
    }

    const LoadContext& context_;
    Parameters& keys_;
    Problem& problem_;
    std::map<std::string, Index> index_of_name_;
};

/// Gives points from memory the form of a file's, with one on each line.
Points numbered(const Matrix& coordinates, const Problem& problem, const std::string& key) {
    require_length(problem, key, coordinates.columns, "columns");
    Points points{coordinates, std::vector<std::size_t>(static_cast<std::size_t>(coordinates.rows)), {}};
    std::iota(points.lines.begin(), points.lines.end(), 1);
    return points;
}

void check_start(const Problem& problem, Points& points, Index row, const std::string& path,
                 const char* whole_because) {
    for (Index i = 0; i < problem.dimensions; ++i) {
        double& x = points.coordinates.cells[static_cast<std::size_t>(row * problem.dimensions + i)];
        if (problem.levels.contains(i))
            x = checked_level(problem, i, x,
                              fmt::format("{}:{}: ", path, points.lines[static_cast<std::size_t>(row)]));
        const Scale<double> scale = problem.scale(i);
        const bool inside = x >= scale.lower && x <= scale.upper;
        const char* cause = scale.integer ? "it is in problem.integers" : whole_because;
        if (inside && (cause == nullptr || x == std::floor(x))) continue;
        throw InputError(fmt::format(
            "{}:{}: coordinate {} is {}, {}", path, points.lines[static_cast<std::size_t>(row)], i, x,
            inside ? fmt::format("but {}", cause)
                   : fmt::format("outside its bounds [{}, {}]", scale.lower, scale.upper)));
    }
}

}  // namespace

void load_search_space(const LoadContext& context) {
    load_objectives(context);
    load_box(context);
    refuse_objectives_named_as_coordinates(context.problem);
    check_precision(context.problem, context.compute.precision, context.warnings);
    load_starts(context);
}

void load_box(const LoadContext& context) { BoxLoader(context).load(); }

Points read_points_of(const Problem& problem, const std::string& path) {
    // Only a front's CSV needs the default names, and a problem may have too many coordinates to name.
    return read_points(path, problem.dimensions, problem.names, problem.words,
                       all_coordinate_names({}, problem.has_front() ? problem.dimensions : 0));
}

void load_starts(const LoadContext& context, const char* whole_because) {
    const std::string key = "problem.start";
    if (!context.parameters.has(key)) return;
    Problem& problem = context.problem;
    problem.starts = *context.numbers_from_file(key, [&](const std::string& path) {
        const CallerInputs* caller = context.inputs.from_caller;
        const bool is_in_memory = caller != nullptr && caller->starts;
        Points points =
            is_in_memory ? numbered(*caller->starts, problem, key) : read_points_of(problem, path);
        warn(context, key, points.warnings);
        for (Index row = 0; row < points.coordinates.rows; ++row)
            check_start(problem, points, row, is_in_memory ? "point" : path, whole_because);
        return std::move(points.coordinates);
    });
    require_length(problem, key, problem.starts.columns, "columns");
}

bool can_land_on(const std::vector<double>& point, const Problem& problem) {
    for (Index i = 0; const double x : point) {
        const Scale<double> scale = problem.scale(i++);
        if (x < scale.lower || x > scale.upper || (scale.integer && x != std::floor(x))) return false;
    }
    return problem.levels.empty();
}

Coordinates coordinates_in_file(const LoadContext& context, const std::string& key, Surplus surplus) {
    const Problem& problem = context.problem;
    auto matrix = context.numbers_from_file(key, [&](const std::string& path) {
        CoordinateFile file = read_coordinates(path, problem.dimensions, surplus, problem.names);
        warn(context, key, file.warnings);
        return Matrix{1, problem.dimensions, std::move(file.numbers)};
    });
    require_length(problem, key, std::ssize(matrix->cells), "numbers");
    return Coordinates([matrix = std::move(matrix)](Index i) { return (*matrix)(0, i); });
}

}  // namespace rookery
