#include "kernels/objective_code/builtins.hpp"

#include <algorithm>
#include <array>

#include "kernels/core/random.hpp"
#include "kernels/cpu/differentiator.hpp"
#include "kernels/cpu/scorer.hpp"
#include "kernels/objective/bbob/definition.hpp"
#include "kernels/objective/tradeoffs.hpp"
#include "kernels/system/embedded.hpp"

namespace rookery {
namespace {

constexpr Builtin from_bbob(int function, std::string_view name, std::string_view summary) {
    return {.name = name,
            .summary = summary,
            .half_width = bbob::half_width,
            .suite = Suite::bbob,
            .number_in_suite = function};
}

constexpr Builtin from_cec2013(int function, std::string_view name, double half_width,
                               std::string_view summary) {
    return {.name = name,
            .summary = summary,
            .half_width = half_width,
            .suite = Suite::cec2013,
            .number_in_suite = function};
}

constexpr Builtin from_tradeoffs(tradeoffs::Function function, std::string_view name,
                                 std::string_view summary) {
    return {.name = name,
            .summary = summary,
            .half_width = 0,
            .suite = Suite::tradeoffs,
            .number_in_suite = static_cast<int>(function)};
}

constexpr std::array table{
    Builtin{"sphere", "sum of squares", 100},
    Builtin{"absolute", "sum of magnitudes", 2.048},
    Builtin{"quartic", "weighted fourth powers", 1.28},
    Builtin{"ellipsoid", "weighted squares", 65.536},
    Builtin{.name = "rosenbrock", .summary = "a curved valley", .half_width = 2.048, .optimum_at = 1},
    Builtin{"rastrigin", "a bowl with a grid of minima", 5.12},
    Builtin{.name = "schwefel",
            .summary = "the best minimum is far from the next best",
            .half_width = 500,
            .optimum_at = 420.968746,
            .optimum_per_dimension = -418.9828872724338,
            .shiftable = false},
    Builtin{"griewank", "a bowl less a product of cosines", 600},
    Builtin{"ackley", "a rippled plain with one funnel", 32.768},
    Builtin{"weierstrass", "rough at every scale", 0.5},
    Builtin{"schwefel221", "the largest magnitude", 100},
    Builtin{"schwefel12", "squares of running sums", 100},
    Builtin{.name = "sumcan",
            .summary = "a needle to be maximised",
            .half_width = 0.16,
            .optimum = 1e5,
            .maximize = true},
    from_bbob(1, "bbob-f1", "sphere"),
    from_bbob(2, "bbob-f2", "separable ellipsoid"),
    from_bbob(3, "bbob-f3", "separable Rastrigin"),
    from_bbob(4, "bbob-f4", "Bueche-Rastrigin"),
    from_bbob(5, "bbob-f5", "linear slope"),
    from_bbob(6, "bbob-f6", "attractive sector"),
    from_bbob(7, "bbob-f7", "step ellipsoid"),
    from_bbob(8, "bbob-f8", "Rosenbrock"),
    from_bbob(9, "bbob-f9", "rotated Rosenbrock"),
    from_bbob(10, "bbob-f10", "rotated ellipsoid"),
    from_bbob(11, "bbob-f11", "discus"),
    from_bbob(12, "bbob-f12", "bent cigar"),
    from_bbob(13, "bbob-f13", "sharp ridge"),
    from_bbob(14, "bbob-f14", "different powers"),
    from_bbob(15, "bbob-f15", "rotated Rastrigin"),
    from_bbob(16, "bbob-f16", "Weierstrass"),
    from_bbob(17, "bbob-f17", "Schaffer's F7"),
    from_bbob(18, "bbob-f18", "Schaffer's F7, ill-conditioned"),
    from_bbob(19, "bbob-f19", "Griewank-Rosenbrock"),
    from_bbob(20, "bbob-f20", "Schwefel"),
    from_bbob(21, "bbob-f21", "Gallagher's 101 peaks"),
    from_bbob(22, "bbob-f22", "Gallagher's 21 peaks"),
    from_bbob(23, "bbob-f23", "Katsuura"),
    from_bbob(24, "bbob-f24", "Lunacek's bi-Rastrigin"),
    from_cec2013(1, "cec2013-f1", 100, "separable ellipsoid"),
    from_cec2013(2, "cec2013-f2", 5, "separable Rastrigin"),
    from_cec2013(3, "cec2013-f3", 32, "Ackley"),
    from_cec2013(4, "cec2013-f4", 100, "7 rotated ellipsoids, and a separable one"),
    from_cec2013(5, "cec2013-f5", 5, "7 rotated Rastrigins, and a separable one"),
    from_cec2013(6, "cec2013-f6", 32, "7 rotated Ackleys, and an unrotated one"),
    from_cec2013(7, "cec2013-f7", 100, "7 rotated Schwefel 1.2s, and a sphere"),
    from_cec2013(8, "cec2013-f8", 100, "20 rotated ellipsoids"),
    from_cec2013(9, "cec2013-f9", 5, "20 rotated Rastrigins"),
    from_cec2013(10, "cec2013-f10", 32, "20 rotated Ackleys"),
    from_cec2013(11, "cec2013-f11", 100, "20 rotated Schwefel 1.2s"),
    from_cec2013(12, "cec2013-f12", 100, "Rosenbrock"),
    from_cec2013(13, "cec2013-f13", 100, "20 overlapping Schwefel 1.2s"),
    from_cec2013(14, "cec2013-f14", 100, "20 overlapping Schwefel 1.2s that conflict"),
    from_cec2013(15, "cec2013-f15", 100, "Schwefel 1.2"),
    from_tradeoffs(tradeoffs::Function::zdt1, "zdt1", "a convex front"),
    from_tradeoffs(tradeoffs::Function::zdt2, "zdt2", "a concave front"),
    from_tradeoffs(tradeoffs::Function::zdt3, "zdt3", "a front in five pieces"),
    from_tradeoffs(tradeoffs::Function::zdt4, "zdt4", "a convex front behind many local ones"),
    from_tradeoffs(tradeoffs::Function::zdt6, "zdt6", "a concave front that is unevenly dense"),
    from_tradeoffs(tradeoffs::Function::dtlz1, "dtlz1", "a flat front behind many local ones"),
    from_tradeoffs(tradeoffs::Function::dtlz2, "dtlz2", "a spherical front"),
    from_tradeoffs(tradeoffs::Function::dtlz3, "dtlz3", "a spherical front behind many local ones"),
    from_tradeoffs(tradeoffs::Function::dtlz4, "dtlz4", "a spherical front that is unevenly dense"),
    from_tradeoffs(tradeoffs::Function::dtlz5, "dtlz5", "a front that is a curve"),
    from_tradeoffs(tradeoffs::Function::dtlz6, "dtlz6", "a front that is a curve, and is hard to reach"),
    from_tradeoffs(tradeoffs::Function::dtlz7, "dtlz7", "a front in many pieces"),
    from_tradeoffs(tradeoffs::Function::wfg4, "wfg4",
                   "a concave front on a rugged surface, with objectives of unequal range"),
};

}  // namespace

std::span<const Builtin> builtins() { return table; }

const Builtin* find_builtin(std::string_view name) {
    const auto* found = std::ranges::find(table, name, &Builtin::name);
    return found == table.end() ? nullptr : found;
}

ObjectiveCode code_of(const Builtin& builtin) {
    const std::string path = "kernels/objective/builtin/" + std::string(builtin.name) + ".hpp";
    const cpu::Scorers scorers = cpu::builtin_scorers(builtin.name);
    return {.source = {path, std::string(embedded_text(path))},
            .traits = scorers.in<double>()->traits(),
            .scorers = scorers,
            .derivatives = {Derivatives::Source::automatic, cpu::builtin_differentiators(builtin.name)}};
}

Coordinates random_shift(const Coordinates& lower, const Coordinates& upper) {
    return Coordinates([=](Index i) {
        const auto draw = Draw<double>::of(RandomKey{0, 0}.block(Purpose::shift, i), 0);
        const double margin = 0.1 * (upper[i] - lower[i]);
        return between(lower[i] + margin, upper[i] - margin, draw);
    });
}

}  // namespace rookery
