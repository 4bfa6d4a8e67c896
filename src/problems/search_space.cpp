#include "src/problems/search_space.hpp"

#include <algorithm>
#include <cmath>
#include <set>

#include "kernels/knapsack/instance.hpp"
#include "src/config/objective_keys.hpp"
#include "src/problems/key_files.hpp"
#include "src/problems/precision.hpp"
#include "src/readers/table/coordinate_files.hpp"
#include "src/readers/text.hpp"

namespace rookery {
namespace {

struct Side {
    std::string key;
    const Coordinates& values;
};

class ProblemLoader {
  public:
    explicit ProblemLoader(Config& config)
        : config_(config), keys_(config.parameters), problem_(config.problem) {}

    void load() {
        const Builtin* builtin = load_objective(config_);
        if (knapsack::instance_of(problem_)) return load_starts();
        if (builtin != nullptr) {
            keys_.set_default("problem.lower", -builtin->half_width);
            keys_.set_default("problem.upper", builtin->half_width);
            problem_.optimum_at = builtin->optimum_at;
        }
        keys_.set_default("problem.goal", builtin != nullptr && builtin->maximize ? "maximize" : "minimize");
        problem_.maximize = keys_.text("problem.goal") == "maximize";
        load_space();
        check_precision(problem_, config_.compute.precision, config_.warnings);
        load_starts();
        if (builtin == nullptr) return;
        if (keys_.has("problem.shift")) load_shift(*builtin);
        if (optimum_applies(*builtin)) problem_.optimum = builtin->optimum_in(problem_.dimensions);
    }

    void load_space() {
        load_dimensions();
        load_names();
        load_boxes();
        load_scales();
    }

  private:
    template <class Item>
    const std::vector<Item>* list(const std::string& key) const {
        return keys_.has(key) ? std::get_if<std::vector<Item>>(&keys_.at(key)) : nullptr;
    }

    void require_length(const std::string& key, Index length, const char* items) const {
        if (length == problem_.dimensions) return;
        throw KeyError(
            key, fmt::format("{} has {} {}, but problem.dimensions = {}; give one for each coordinate", key,
                             length, items, problem_.dimensions));
    }

    void load_dimensions() {
        for (const char* key : {"problem.lower", "problem.upper"}) {
            if (!keys_.has(key))
                throw InputError(fmt::format("{} is not set; give a number, a list or a file", key));
            if (const auto* bounds = list<double>(key))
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
        require_length("problem.names", std::ssize(*names), "names");
        for (const std::string& name : *names) {
            const bool plain = !name.empty() && std::ranges::none_of(name, [](unsigned char c) {
                return std::iscntrl(c) != 0;
            });
            if (plain && index_of_name_.try_emplace(name, std::ssize(index_of_name_)).second) continue;
            throw KeyError(
                "problem.names",
                fmt::format("problem.names: {} is empty, is not one line, or comes twice", in_quotes(name)));
        }
        problem_.names = *names;
    }

    void warn(const std::string& key, const std::vector<std::string>& warnings) {
        for (const std::string& warning : warnings)
            config_.warnings.push_back(fmt::format("{}: {}", key, warning));
    }

    Coordinates coordinates_in_file(const std::string& key, Surplus surplus) {
        auto matrix = numbers_from_file(config_, key, [&](const std::string& path) {
            CoordinateFile file = read_coordinates(path, problem_.dimensions, surplus, problem_.names);
            warn(key, file.warnings);
            return Matrix{1, problem_.dimensions, std::move(file.numbers)};
        });
        require_length(key, std::ssize(matrix->cells), "numbers");
        return Coordinates([matrix = std::move(matrix)](Index i) { return (*matrix)(0, i); });
    }

    Coordinates coordinates(const std::string& key) {
        if (const auto* number = std::get_if<double>(&keys_.at(key))) return Coordinates(*number);
        const auto* numbers = list<double>(key);
        if (numbers == nullptr) return coordinates_in_file(key, Surplus::refuse);
        require_length(key, std::ssize(*numbers), "numbers");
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

    /// Coordinates given by index or by name, in rising order.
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

    void check_start(const Points& points, Index row, const std::string& path) const {
        for (Index i = 0; i < problem_.dimensions; ++i) {
            const double x = points.coordinates(row, i);
            const Scale<double> scale = problem_.scale(i);
            const bool inside = x >= scale.lower && x <= scale.upper;
            if (inside && ((!scale.integer && !knapsack::instance_of(problem_)) || x == std::floor(x)))
                continue;
            throw InputError(fmt::format(
                "{}:{}: coordinate {} is {}, {}", path, points.lines[static_cast<std::size_t>(row)], i, x,
                inside ? knapsack::instance_of(problem_) ? "but an item is 0 or 1"
                                                         : "but it is in problem.integers"
                       : fmt::format("outside its bounds [{}, {}]", scale.lower, scale.upper)));
        }
    }

    void load_starts() {
        if (!keys_.has("problem.start")) return;
        problem_.starts = *numbers_from_file(config_, "problem.start", [&](const std::string& path) {
            Points points = read_points(path, problem_.dimensions, problem_.names);
            warn("problem.start", points.warnings);
            for (Index row = 0; row < points.coordinates.rows; ++row) check_start(points, row, path);
            return std::move(points.coordinates);
        });
        require_length("problem.start", problem_.starts.columns, "columns");
    }

    bool shifts_at_random() const { return keys_.find<std::string>("problem.shift") == "random"; }

    void load_shift(const Builtin& builtin) {
        if (!builtin.shiftable) {
            throw KeyError(
                "problem.shift",
                fmt::format("problem.shift does not apply to {}, which has lower values outside its box",
                            builtin.name));
        }
        problem_.shift = shifts_at_random() ? random_shift(problem_.lower, problem_.upper)
                                            : coordinates_in_file("problem.shift", Surplus::ignore);
    }

    /// A built-in's optimum is the problem's if the search runs toward it and can land on it.
    bool optimum_applies(const Builtin& builtin) const {
        const auto optimum_at = [&](Index i) {
            return problem_.shift ? (*problem_.shift)[i] : builtin.optimum_at;
        };
        const auto is_fraction = [&](Index i) { return optimum_at(i) != std::floor(optimum_at(i)); };
        if (problem_.maximize != builtin.maximize || std::ranges::any_of(problem_.integers, is_fraction))
            return false;
        if (shifts_at_random()) return true;
        const bool varies = problem_.shift || problem_.lower.varies() || problem_.upper.varies();
        for (Index i = 0; i < (varies ? problem_.dimensions : 1); ++i) {
            const double lower = problem_.lower[i];
            const double upper = problem_.upper[i];
            const bool better_outside = !builtin.shiftable && std::max(-lower, upper) > builtin.half_width;
            if (optimum_at(i) < lower || optimum_at(i) > upper || better_outside) return false;
        }
        return true;
    }

    Config& config_;
    Parameters& keys_;
    Problem& problem_;
    std::map<std::string, Index> index_of_name_;
};

}  // namespace

void load_problem(Config& config) { ProblemLoader(config).load(); }

void load_search_space(Config& config) { ProblemLoader(config).load_space(); }

}  // namespace rookery
