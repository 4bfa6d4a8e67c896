#include "src/config/problem_keys.hpp"

#include <fmt/core.h>

#include <cmath>

#include "kernels/core/error.hpp"
#include "kernels/objective/builtins.hpp"
#include "src/readers/coordinate_files.hpp"

namespace rookery {
namespace {

/// Runs `read`, and names the key in any complaint about its file.
template <class Read>
auto from_file(const std::string& key, Read read) {
    try {
        return read();
    } catch (const InputError& error) {
        throw KeyError(key, fmt::format("{}: {}", key, error.what()));
    }
}

Index dimensions_of(Parameters& parameters) {
    for (const char* key : {"problem.lower", "problem.upper"}) {
        const auto* list =
            parameters.has(key) ? std::get_if<std::vector<double>>(&parameters.at(key)) : nullptr;
        if (list != nullptr) parameters.set_default("problem.dimensions", Index{std::ssize(*list)});
    }
    if (!parameters.has("problem.dimensions")) {
        throw InputError(
            "problem.dimensions is not set; give the number of coordinates, as in problem.dimensions=30");
    }
    return parameters.integer("problem.dimensions");
}

Coordinates coordinates_of(const Parameters& parameters, const std::string& key, Index dimensions) {
    const Value& value = parameters.at(key);
    if (const auto* number = std::get_if<double>(&value)) return Coordinates(*number);
    if (const auto* path = std::get_if<std::string>(&value)) {
        return Coordinates(
            from_file(key, [&] { return read_coordinates(*path, dimensions, Surplus::refuse); }));
    }
    const auto& list = std::get<std::vector<double>>(value);
    if (std::ssize(list) != dimensions) {
        throw KeyError(key, fmt::format("{} has {} numbers, but problem.dimensions = {}; give one for each "
                                        "coordinate, or a single number for all",
                                        key, list.size(), dimensions));
    }
    return Coordinates(list);
}

struct Side {
    std::string key;
    const Coordinates& values;
};

void require_order(const Side& low, const Side& high, Index dimensions, const std::string& blamed) {
    const bool varies = low.values.varies() || high.values.varies();
    for (Index i = 0; i < (varies ? dimensions : 1); ++i) {
        if (low.values[i] <= high.values[i]) continue;
        throw KeyError(blamed,
                       fmt::format("{} = {} is above {} = {}{}", low.key, low.values[i], high.key,
                                   high.values[i], varies ? fmt::format(" in coordinate {}", i) : ""));
    }
}

/// A step is several ranges long at most, and must not overflow.
void require_room(const Side& side, Index dimensions, Precision precision) {
    const double most = precision == Precision::single ? 1e37 : 1e307;
    for (Index i = 0; i < (side.values.varies() ? dimensions : 1); ++i) {
        if (std::abs(side.values[i]) <= most) continue;
        throw KeyError(side.key,
                       fmt::format("{} = {} is past {}, the most that this compute.precision can search",
                                   side.key, side.values[i], most));
    }
}

void load_boxes(const Parameters& parameters, Precision precision, Problem& problem) {
    const Index dimensions = problem.dimensions;
    problem.lower = coordinates_of(parameters, "problem.lower", dimensions);
    problem.upper = coordinates_of(parameters, "problem.upper", dimensions);
    const Side lower{"problem.lower", problem.lower};
    const Side upper{"problem.upper", problem.upper};
    require_order(lower, upper, dimensions, lower.key);
    require_room(lower, dimensions, precision);
    require_room(upper, dimensions, precision);

    const Side start_lower{"problem.start_lower", problem.start_lower};
    const Side start_upper{"problem.start_upper", problem.start_upper};
    problem.start_lower = parameters.has(start_lower.key)
                              ? coordinates_of(parameters, start_lower.key, dimensions)
                              : problem.lower;
    problem.start_upper = parameters.has(start_upper.key)
                              ? coordinates_of(parameters, start_upper.key, dimensions)
                              : problem.upper;
    require_order(lower, start_lower, dimensions, start_lower.key);
    require_order(start_upper, upper, dimensions, start_upper.key);
    require_order(start_lower, start_upper, dimensions, start_lower.key);
}

void load_starts(const std::string& path, Problem& problem) {
    Points points = from_file("problem.start", [&] { return read_points(path, problem.dimensions); });
    for (Index row = 0; row < points.coordinates.rows; ++row) {
        for (Index i = 0; i < problem.dimensions; ++i) {
            const double x = points.coordinates(row, i);
            if (x >= problem.lower[i] && x <= problem.upper[i]) continue;
            throw KeyError(
                "problem.start",
                fmt::format("problem.start: {}:{}: coordinate {} is {}, outside its bounds [{}, {}]", path,
                            points.lines[static_cast<std::size_t>(row)], i, x, problem.lower[i],
                            problem.upper[i]));
        }
    }
    problem.starts = std::move(points.coordinates);
}

void load_shift(const std::string& source, const Builtin& builtin, Problem& problem) {
    if (!builtin.shiftable) {
        throw KeyError("problem.shift",
                       fmt::format("problem.shift does not apply to {}, which has lower values "
                                   "outside its box",
                                   builtin.name));
    }
    if (source == "random") {
        problem.shift = random_shift(problem.lower, problem.upper);
        return;
    }
    problem.shift = Coordinates(from_file(
        "problem.shift", [&] { return read_coordinates(source, problem.dimensions, Surplus::ignore); }));
}

/// A built-in's optimum is the problem's if the search runs toward it and the box holds it.
bool optimum_applies(const Builtin& builtin, const Problem& problem, bool shifted_at_random) {
    if (problem.maximize != builtin.maximize) return false;
    if (shifted_at_random) return true;
    const bool varies = problem.shift || problem.lower.varies() || problem.upper.varies();
    for (Index i = 0; i < (varies ? problem.dimensions : 1); ++i) {
        const double at = problem.shift ? (*problem.shift)[i] : builtin.optimum_at;
        const bool better_outside =
            !builtin.shiftable && std::max(-problem.lower[i], problem.upper[i]) > builtin.half_width;
        if (at < problem.lower[i] || at > problem.upper[i] || better_outside) return false;
    }
    return true;
}

}  // namespace

Problem load_problem(Parameters& parameters, Precision precision) {
    if (!parameters.has("problem.name")) {
        throw InputError("no problem is given; set problem.name to one of those that `rookery list` shows");
    }
    const Builtin& builtin = *find_builtin(parameters.text("problem.name"));
    parameters.set_default("problem.lower", -builtin.half_width);
    parameters.set_default("problem.upper", builtin.half_width);
    parameters.set_default("problem.goal", builtin.maximize ? "maximize" : "minimize");

    Problem problem;
    problem.objective = code_of(builtin);
    problem.dimensions = dimensions_of(parameters);
    problem.maximize = parameters.text("problem.goal") == "maximize";
    problem.optimum_at = builtin.optimum_at;
    load_boxes(parameters, precision, problem);
    if (const auto path = parameters.find<std::string>("problem.start")) load_starts(*path, problem);
    const auto shift = parameters.find<std::string>("problem.shift");
    if (shift) load_shift(*shift, builtin, problem);
    if (optimum_applies(builtin, problem, shift == "random"))
        problem.optimum = builtin.optimum_in(problem.dimensions);
    return problem;
}

}  // namespace rookery
