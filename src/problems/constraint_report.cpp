#include "src/problems/constraint_report.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <cmath>

#include "src/readers/text.hpp"

namespace rookery {

Key tolerance_key() {
    return {"problem.tolerance", KeyType::number, "how nearly an equality must hold (1e-6)", {}, 0};
}

void load_tolerance(const Parameters& parameters, ConstraintList& constraints) {
    constraints.tolerance = parameters.find<double>("problem.tolerance").value_or(constraints.tolerance);
}

std::vector<Constraint> reported(const std::vector<ConstraintRecord>& records) {
    std::vector<Constraint> constraints;
    for (const ConstraintRecord& record : records) {
        const std::string name = record.name[0] != 0 ? record.name : fmt::format("c{}", constraints.size());
        constraints.push_back({on_one_line(name), record.value, record.slack});
    }
    return constraints;
}

std::string describe_failures(const std::vector<Constraint>& constraints) {
    constexpr std::size_t most_named = 8;
    std::vector<std::string> failures;
    for (const Constraint& constraint : constraints) {
        if (std::isnan(constraint.slack)) failures.push_back(constraint.name + " (NaN)");
        if (constraint.slack < 0)
            failures.push_back(fmt::format("{} by {:.3g}", constraint.name, -constraint.slack));
    }
    if (const std::size_t count = failures.size(); count > most_named) {
        failures.resize(most_named);
        failures.push_back(fmt::format("and {} more", count - most_named));
    }
    return failures.empty()
               ? ""
               : fmt::format("the best point fails these constraints: {}", fmt::join(failures, ", "));
}

}  // namespace rookery
