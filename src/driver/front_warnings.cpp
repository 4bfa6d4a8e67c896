#include "src/driver/front_warnings.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

namespace rookery {
namespace {

Index points_beyond_the_reference(const Front& front, const Problem& problem) {
    return std::ranges::count_if(front.values, [&](const std::vector<double>& values) {
        for (std::size_t k = 0; k < values.size(); ++k) {
            const NamedObjective& objective = problem.objectives[k];
            if (objective.signed_value(values[k]) >= objective.signed_value(front.reference[k])) return true;
        }
        return false;
    });
}

}  // namespace

void warn_of_front(const Problem& problem, const Result& result, Reporter& reporter) {
    const Index points = std::ssize(result.front->values);
    const Index beyond = points_beyond_the_reference(*result.front, problem);
    if (!std::isfinite(result.best_value)) {
        // Before the run, an unset value cannot be told from one that is NaN at the few points tried.
        if (problem.objective.traits.gives_objectives && result.status != Status::interrupted)
            reporter.warn(fmt::format(
                "no point had a finite value in every objective; a likely cause is that {} never sets one of "
                "f[0] to f[{}]",
                problem.objective.source.name, problem.objectives.size() - 1));
    } else if (result.feasible && result.best_value == 0) {
        reporter.warn(
            "no point of the front beats the reference in every objective, so the hypervolume is 0 and "
            "stop.stall sees no gain; set problem.reference to worse values");
    } else if (problem.reference.empty() && 10 * beyond > points) {
        reporter.warn(fmt::format(
            "the automatic reference leaves {} of the front's {} points out of the hypervolume; set "
            "problem.reference to worse values",
            beyond, points));
    }
}

}  // namespace rookery
