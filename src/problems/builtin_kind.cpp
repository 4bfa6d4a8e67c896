// This kind of problem is a built-in function, whose bounds and optimum are known.
#include <cmath>

#include "kernels/objective_code/builtins.hpp"
#include "src/problems/registry.hpp"
#include "src/problems/search_space.hpp"
#include "src/problems/table_keys.hpp"

namespace rookery {
namespace {

Coordinates shift_of(const Builtin& builtin, const LoadContext& context) {
    if (!builtin.shiftable) {
        throw KeyError(
            "problem.shift",
            fmt::format("problem.shift does not apply to {}, which has lower values outside its box",
                        builtin.name));
    }
    if (context.parameters.text("problem.shift") == "random")
        return random_shift(context.problem.lower, context.problem.upper);
    return coordinates_in_file(context, "problem.shift", Surplus::ignore);
}

/// A built-in's optimum applies only if the goal is the built-in's own, and the search can reach that point.
bool optimum_applies(const Builtin& builtin, const Problem& problem, bool shifts_at_random) {
    const auto optimum_at = [&](Index i) { return problem.shift ? (*problem.shift)[i] : builtin.optimum_at; };
    const auto is_fraction = [&](Index i) { return optimum_at(i) != std::floor(optimum_at(i)); };
    if (problem.maximize != builtin.maximize || std::ranges::any_of(problem.integers, is_fraction))
        return false;
    if (shifts_at_random) return true;
    const bool varies = problem.shift || problem.lower.varies() || problem.upper.varies();
    for (Index i = 0; i < (varies ? problem.dimensions : 1); ++i) {
        const double lower = problem.lower[i];
        const double upper = problem.upper[i];
        const bool better_outside = !builtin.shiftable && std::max(-lower, upper) > builtin.half_width;
        if (optimum_at(i) < lower || optimum_at(i) > upper || better_outside) return false;
    }
    return true;
}

class BuiltinKind final : public ProblemKind {
  public:
    void load(const LoadContext& context) override {
        Parameters& parameters = context.parameters;
        Problem& problem = context.problem;
        const Builtin& builtin = *find_builtin(name(parameters));
        load_table(context);
        problem.objective = code_of(builtin);
        problem.optimum_at = builtin.optimum_at;
        parameters.set_default("problem.lower", -builtin.half_width);
        parameters.set_default("problem.upper", builtin.half_width);
        if (builtin.maximize) parameters.set_default("problem.goal", "maximize");
        load_search_space(context);
        const auto shift = parameters.find<std::string>("problem.shift");
        if (shift) problem.shift = shift_of(builtin, context);
        if (optimum_applies(builtin, problem, shift == "random"))
            problem.optimum = builtin.optimum_in(problem.dimensions);
    }

    std::string name(const Parameters& parameters) const override { return parameters.text("problem.name"); }

    /// The bounds are part of a built-in function, so an answer on a bound gets no warning.
    void warn_of(const Problem& /*problem*/, const Result& /*result*/,
                 Reporter& /*reporter*/) const override {}
};

}  // namespace

ProblemKindInfo builtin_kind() {
    std::vector<std::string> names;
    for (const Builtin& builtin : builtins()) names.emplace_back(builtin.name);
    return {{Key::optional_choice("problem.name", "a built-in function", names),
             {"problem.shift", KeyType::path,
              "moves a built-in's optimum to the point in this file, or to a `random` one"}},
            make_kind<BuiltinKind>};
}

}  // namespace rookery
