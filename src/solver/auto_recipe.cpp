#include "src/solver/auto_recipe.hpp"

#include "kernels/algorithms/cma/options.hpp"
#include "kernels/descent/sqp/sqp.hpp"
#include "kernels/problem/tokens.hpp"

namespace rookery {
namespace {

/// Past so many dimensions, a generation of `de` or a round of `coordinate` is too dear for what it gains.
constexpr Index most_usual_dimensions = 1000;

/// Past so many, large populations of `cma` no longer converge in few generations.
constexpr Index most_ode_dimensions = 100;

/// One warp runs a descent, and would be too slow for a longer vector.
constexpr Index most_descended_dimensions = 100'000;

/// This much work, in the units of Problem::rough_cost(), takes a large GPU as long as an iteration's
/// launches do.
constexpr Index work_of_launches = Index{1} << 23;

/// If fewer points are scored at once, more is gained by giving most turns to the algorithm that leads.
constexpr Index least_shared_concurrency = 8;

/// Returns how many islands take about so much work in an iteration, if each scores so many points.
Index islands_for(const Problem& problem, Index work, Index points, Index fewest, Index most) {
    return std::clamp(work / points / problem.rough_cost(), fewest, most);
}

/// A gradient by differences costs as much as a generation of CMA-ES, which is the better buy on all but
/// smooth problems. There the descents soon lead, and earn a larger share.
double effort_of_hopping(const Problem& problem) {
    // Only the descents make use of each constraint's own slopes.
    if (problem.objective.constraints.size() > 0) return 4;
    // Only hops take no word to be nearer than another.
    if (!problem.words.empty()) return 2;
    return problem.objective.derivatives.are_exact() || descent::sqp::suits(problem) ? 1.5 : 0.08;
}

Index points_of_a_walker(const Problem& problem) {
    return problem.objective.derivatives.are_exact() ? 4 : problem.dimensions;
}

/// Hopping already makes the many small and local tries. So where evaluations are scarce, `cma` goes sooner
/// to the large populations that see through a rugged surface.
Ingredient fast_growing_cma(Index islands) {
    return {"cma",
            islands,
            1,
            {{"staggered", least<Index>(islands, 2)}, {"first_growth", Index{8}}, {"small_share", 0.2}}};
}

/// No one algorithm has so many points to score at once, so all run together. An island waits for its slowest
/// point, and the objective stays busy meanwhile if the islands have about 2.5 times so many. The populations
/// of `cma` may grow little, since a budget of evaluations has to allow for that in every iteration.
Recipe for_high_concurrency(Index concurrency) {
    constexpr Index concurrency_of_an_island = 32;
    const Index islands = divide_up(concurrency, concurrency_of_an_island);
    const Index samples = greatest<Index>(concurrency / islands / 2, 6);
    return {.mix = {{"cma",
                     2 * islands,
                     1,
                     {{"population", samples}, {"staggered", Index{2}}, {"largest_population", 2 * samples}}},
                    {"hopping", islands, 1},
                    {"coordinate", 1, 1},
                    {"de", islands, 1, {{"population", concurrency / islands}}}},
            .interval = 20,
            .together = true};
}

/// Every evaluation is dear, so each algorithm gets one island. `de` needs too many evaluations to be worth
/// much, except where integers or constraints trouble the others. A violation shows only once the run has
/// begun, so `de` keeps a small share, which grows if it leads.
Recipe for_a_host_objective(const Problem& problem) {
    if (problem.concurrency >= least_shared_concurrency) return for_high_concurrency(*problem.concurrency);
    Recipe recipe{{fast_growing_cma(1), {"hopping", 1, effort_of_hopping(problem)}, {"coordinate", 1, 0.5}},
                  1};
    recipe.mix.push_back({"de", 1, problem.integers.empty() ? 0.1 : 0.5});
    return recipe;
}

Recipe for_a_cpu(const Problem& problem) {
    constexpr Index work = Index{1} << 20;
    return {{fast_growing_cma(islands_for(problem, work, 32, 2, 8)),
             {"hopping", islands_for(problem, work, points_of_a_walker(problem), 4, 16),
              effort_of_hopping(problem)},
             {"coordinate", 1, 0.5},
             {"de", islands_for(problem, work, 64, 2, 8), 0.3}},
            20};
}

Index walkers_for_a_gpu(const Problem& problem) {
    const bool is_exact = problem.objective.derivatives.are_exact();
    return islands_for(problem, 4 * work_of_launches, points_of_a_walker(problem), 8, is_exact ? 2048 : 256);
}

Recipe for_a_gpu(const Problem& problem) {
    return {{{"cma", 8, 1},
             {"hopping", walkers_for_a_gpu(problem), effort_of_hopping(problem)},
             {"coordinate", 1, 0.5},
             {"de", islands_for(problem, work_of_launches, 64, 8, 256), 0.5}},
            50,
            work_of_launches / problem.rough_cost()};
}

bool integrates_an_ode(const Problem& problem) {
    return may_use_name(problem.objective.source.text, "advance_to");
}

/// A model's rates leave wide plateaus and a few distant minima, so fresh starts beat short hops.
Ingredient restarting_walkers(Index islands, double effort, Index patience) {
    return {"hopping", islands, effort, {{"step", 0.2}, {"patience", patience}, {"decades", 6.0}}};
}

/// On a GPU an iteration lasts as long as one thread takes for its slowest point, however many points there
/// are. So large populations of `cma` are best, since they need few iterations. Polishing would add a value
/// and a gradient to each of those, one after the other.
Recipe for_an_ode(const Problem& problem, BackendKind backend) {
    if (backend == BackendKind::cpu) return {{fast_growing_cma(2), restarting_walkers(8, 2, 3)}, 10};
    return {
        .mix = {{"cma",
                 16,
                 1,
                 {{"population", Index{256}}, {"staggered", Index{3}}, {"largest_population", Index{1024}}}},
                restarting_walkers(problem.objective.derivatives.are_exact() ? 256 : 32, 0.2, 3)},
        .interval = 3,
        .overhead = work_of_launches,
        .polishes = false};
}

/// Levenberg-Marquardt reaches a minimum in a few dozen evaluations, so most of the effort goes to many short
/// walks. `de` is there for a model with jumps or plateaus. The run settles after a count of turns, so turns
/// are short where evaluations are dear, as they are in a simulation or on a long table.
Recipe for_a_fit(const Problem& problem, BackendKind backend) {
    constexpr Index rows_for_a_simulated_residual = 100;
    const bool on_gpu = backend != BackendKind::cpu;
    const Index cost =
        problem.objective.traits.form == Form::parts
            ? problem.rough_cost()
            : problem.rough_cost() + rows_for_a_simulated_residual * problem.objective.measurements;
    // All the walkers wait for the slowest, and an ODE is very slow at a few points of a wide box.
    const Index most_walkers = integrates_an_ode(problem) ? 256 : 2048;
    const Index walkers = on_gpu ? std::clamp<Index>(work_of_launches / cost, 16, most_walkers) : 16;
    const Index work_of_a_turn = on_gpu ? work_of_launches / 2 : Index{1} << 17;
    return {{restarting_walkers(walkers, 1, 10), {"de", divide_up(walkers, 64), 0.1}},
            std::clamp<Index>(work_of_a_turn / walkers / cost, 1, on_gpu ? 3 : 20),
            on_gpu ? work_of_launches / cost : 0};
}

/// Past the size at which `cma` can learn a full matrix, it pays to look for groups that are small enough.
/// Terms and parts have cheap gradients instead, and the probes cannot see what a constraint ties together.
bool is_a_large_black_box(const Problem& problem) {
    const ObjectiveCode& objective = problem.objective;
    // Any batch objective may report a violation, so only its listed constraints tell. A small group
    // has too few samples for a high concurrency.
    const bool is_plain =
        problem.has_batch_objective()
            ? objective.constraints.size() == 0 && problem.concurrency < least_shared_concurrency
            : objective.traits.form == Form::whole && !objective.traits.constrained;
    return is_plain && !objective.traits.is_fit && problem.dimensions > cma::most_full_dimensions &&
           problem.dimensions <= most_descended_dimensions;
}

/// A descent gains fastest at first even where the groups win in the end. So `decomposition` has most of the
/// effort, and steps aside if it finds no groups. A single descent then has the best chance of getting to the
/// end of a long valley. Exact gradients cost so few evaluations that a GPU can afford many descents.
Recipe for_a_large_black_box(const Problem& problem, BackendKind backend) {
    const bool has_many_walkers = backend != BackendKind::cpu && problem.objective.derivatives.are_exact();
    return {{{"decomposition", 1, 1, {{"needs_groups", true}}},
             {"hopping", has_many_walkers ? walkers_for_a_gpu(problem) : 1, 0.15},
             {"cma", 1, 0.05},
             {"coordinate", 1, 0.1}},
            problem.has_batch_objective() ? 1 : 20};
}

Recipe usual_recipe(const Problem& problem, BackendKind backend) {
    const ObjectiveCode& objective = problem.objective;
    if (is_a_large_black_box(problem)) return for_a_large_black_box(problem, backend);
    if (problem.has_batch_objective()) return for_a_host_objective(problem);
    if (objective.gives_normal_equations(problem.dimensions)) return for_a_fit(problem, backend);
    // A constraint that is given by itself is best met by the descents of the general mix.
    if (integrates_an_ode(problem) && objective.constraints.size() == 0 &&
        problem.dimensions <= most_ode_dimensions)
        return for_an_ode(problem, backend);
    return backend != BackendKind::cpu ? for_a_gpu(problem) : for_a_cpu(problem);
}

}  // namespace

bool may_descend(const Problem& problem) {
    return problem.objective.derivatives.source != Derivatives::Source::none &&
           problem.dimensions <= most_descended_dimensions;
}

Recipe recipe_for(const Problem& problem, BackendKind backend) {
    const Form form = problem.objective.traits.form;
    Recipe recipe = usual_recipe(problem, backend);
    const auto drop = [&](std::string_view name) {
        std::erase_if(recipe.mix, [&](const Ingredient& part) { return part.algorithm == name; });
    };
    if (!may_descend(problem) || std::ssize(problem.integers) == problem.dimensions) drop("hopping");
    if (problem.dimensions <= most_usual_dimensions) return recipe;
    drop("de");
    drop("coordinate");
    if (form != Form::term) return recipe;
    drop("cma");
    recipe.mix.push_back({"cooperative", usual_islands(problem, 64), 1});
    return recipe;
}

}  // namespace rookery
