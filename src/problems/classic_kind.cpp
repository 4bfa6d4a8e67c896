// The built-in functions that belong to no suite, such as sphere and rastrigin.
#include <algorithm>
#include <cmath>

#include "src/problems/builtin_kind.hpp"
#include "src/problems/search_space.hpp"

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
    if (problem.maximize != builtin.maximize || !problem.levels.empty() ||
        std::ranges::any_of(problem.integers, is_fraction))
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

class ClassicKind final : public BuiltinKind {
  public:
    using BuiltinKind::BuiltinKind;

  private:
    void load_function(const LoadContext& context) override {
        Parameters& parameters = context.parameters;
        Problem& problem = context.problem;
        problem.objective = code_of(builtin());
        problem.optimum_at = builtin().optimum_at;
        set_usual_bounds(parameters);
        if (builtin().maximize) parameters.set_default("problem.goal", "maximize");
        load_search_space(context);
        const auto shift = parameters.find<std::string>("problem.shift");
        if (shift) problem.shift = shift_of(builtin(), context);
        if (optimum_applies(builtin(), problem, shift == "random"))
            problem.optimum = builtin().optimum_in(problem.dimensions);
    }
};

}  // namespace

std::unique_ptr<ProblemKind> make_classic_kind(const Builtin& function) {
    return std::make_unique<ClassicKind>(function);
}

}  // namespace rookery
