#include "src/problems/host/point_scorer.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

namespace rookery {
namespace {

/// Returns their violation. They are named only if there are records to write.
double apply_constraints(std::span<const double> values, const ConstraintList& list,
                         ConstraintRecord* records) {
    const Index inequalities = std::ranges::count(list.is_equality, 0);
    BasicConstraints<double> constraints(list.tolerance, {list.size(), nullptr, records});
    for (const double value : values) {
        const Index k = constraints.count();
        const std::string name = records == nullptr ? ""
                                 : k < inequalities ? fmt::format("g{}", k)
                                                    : fmt::format("h{}", k - inequalities);
        k < inequalities ? constraints.at_most(value, 0, name.c_str())
                         : constraints.equal(value, 0, name.c_str());
    }
    return constraints.violation();
}

}  // namespace

Answer Answer::of(std::span<const double> values, double violation, std::span<const double> constraints,
                  const ConstraintList& list) {
    if (!constraints.empty())
        violation = (violation < 0 ? 0 : violation) + apply_constraints(constraints, list, nullptr);
    std::vector<double> listed(constraints.begin(), constraints.end());
    if (values.size() == 1) return {Kind::given, values.front(), violation, std::move(listed)};
    const bool are_finite = std::ranges::all_of(values, [](double value) { return std::isfinite(value); });
    return {
        Kind::given, are_finite ? 0.0 : NAN, violation, std::move(listed), {values.begin(), values.end()}};
}

std::vector<ConstraintRecord> records_of(std::span<const double> constraints, const ConstraintList& list) {
    std::vector<ConstraintRecord> records(constraints.size());
    apply_constraints(constraints, list, records.data());
    return records;
}

}  // namespace rookery
