#include "src/problems/at_bounds.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <cmath>

#include "kernels/problem/held_bound.hpp"
#include "src/problems/names.hpp"

namespace rookery {

std::vector<std::int64_t> coordinates_at_bounds(const Problem& problem, Precision precision,
                                                std::span<const double> position) {
    // Some algorithms halve the distance to a bound and never land on it, and a log scale rounds twice.
    const bool is_single = precision == Precision::single;
    const double tolerance = is_single ? 1e-6 : 1e-9;
    std::vector<std::int64_t> found;
    for (Index i = 0; i < std::ssize(position); ++i) {
        const Scale<double> scale = problem.scale(i);
        // A list of choices has no bounds that could be widened.
        if (const auto levels = problem.levels.find(i);
            levels != problem.levels.end() &&
            (levels->second.first_choice >= 0 || levels->second.is_unordered))
            continue;
        const double x = problem.level_of(i, position[static_cast<std::size_t>(i)]);
        const double range = problem.stored(i, scale.upper) - problem.stored(i, scale.lower);
        const auto is_at = [&](double bound, int direction) {
            if (x == bound || (is_single && x == held_bound<float>(bound, direction, scale.integer)))
                return true;
            const double stored = problem.stored(i, bound);
            const double size = std::min(range, std::max(std::abs(stored), 1.0));
            return !scale.integer && std::abs(problem.stored(i, x) - stored) <= tolerance * size;
        };
        if (scale.lower < scale.upper && (is_at(scale.lower, -1) || is_at(scale.upper, +1)))
            found.push_back(i);
    }
    return found;
}

std::string describe_at_bounds(const Problem& problem, std::span<const std::int64_t> coordinates) {
    constexpr std::size_t most_named = 8;
    std::vector<std::string> names;
    for (const std::int64_t i : coordinates.first(std::min(coordinates.size(), most_named)))
        names.push_back(name_in_a_message(problem.names, static_cast<std::size_t>(i)));
    if (coordinates.size() > most_named)
        names.push_back(fmt::format("and {} more", coordinates.size() - most_named));
    return fmt::format("{} ended on a bound; unless that bound is part of the problem, widen it",
                       fmt::join(names, ", "));
}

}  // namespace rookery
