// The steps that launchers run on many islands at once.
//
// A generation is a sequence of *stages*. A stage says how many items an island of some size has, and what
// one team does for one of them. The host cannot know when an island will restart with a new size, so each
// island counts its own generations, and one that has outgrown a launch waits for the next.
#pragma once

#include "kernels/algorithms/cma/injection.hpp"
#include "kernels/algorithms/cma/ranking.hpp"
#include "kernels/algorithms/cma/recombination.hpp"
#include "kernels/backend/mover.hpp"

namespace rookery::cma {

/// Which islands a launch works on.
struct LaunchScope {
    Range islands;
    Index most_size;    ///< An island with more samples waits.
    Index generations;  ///< An island stops when it has made this many.
    Index most_left;    ///< The generations that the island furthest behind has still to make.
    RandomKey origin;   ///< See IslandArrays::island().

    template <class Real>
    ROOKERY_FN bool includes(const Island<Real>& island) const {
        return island.run.generations < generations && island.size() <= most_size;
    }
};

template <class Stage, class Real>
struct RunStage {
    static constexpr const char* header = __FILE__;

    ProblemView<Real> problem;
    IslandArrays<Real> arrays;
    LaunchScope scope;
    Index items_on_each;

    template <class Team>
    ROOKERY_FN void operator()(Team team, Index item, Byte* /*scratch*/) const {
        const Island<Real> island =
            arrays.island(problem, scope.islands.first + item / items_on_each, scope.origin);
        if (scope.includes(island) && item % items_on_each < Stage::items(island.shape, island.size()))
            Stage::run(team, island, item % items_on_each);
    }
};

/// The mover that brings each sample into the bounds. Its members are the launch's samples, `most_size` for
/// each island. They are numbered from first_member(), so that launches on different threads have none in
/// common.
template <class R>
struct ScoreSamples : PlainMover<ScoreSamples<R>> {
    using Real = R;
    static constexpr const char* header = __FILE__;
    static constexpr int reads = 3;
    static constexpr int writes = 1;
    static constexpr Purpose purpose = Purpose::cma_sample;  // Its draws are not used.

    struct Row {
        const Real* in[reads];
        Real* out[writes];
    };

    ProblemView<Real> problem;
    RandomKey random_key;
    IslandArrays<Real> arrays;
    LaunchScope scope;
    Word64* unscored;

    constexpr Index first_member() const { return scope.islands.first * arrays.shape.capacity; }
    constexpr Index sample_of(Index member) const { return (member - first_member()) % scope.most_size; }
    constexpr Index index_of_island(Index member) const {
        return scope.islands.first + (member - first_member()) / scope.most_size;
    }
    ROOKERY_FN Island<Real> island_of(Index member) const {
        return arrays.island(problem, index_of_island(member), scope.origin);
    }

    ROOKERY_FN bool active(Index member) const {
        const Island<Real> island = island_of(member);
        return scope.includes(island) && sample_of(member) < island.size();
    }

    ROOKERY_FN Real* candidate(Index member) const { return island_of(member).point(sample_of(member)); }

    ROOKERY_FN Row open(Index member) const {
        const Island<Real> island = island_of(member);
        return {{island.row(Saved::mean), island.row(Saved::scale), island.step(sample_of(member))},
                {island.point(sample_of(member))}};
    }

    ROOKERY_FN void step(const Row& /*row*/, const Coordinate<Real>& at, const Real (&in)[reads],
                         Real (&out)[writes]) const {
        out[0] = math::clamp(unbounded(in[0], in[1], in[2]), at.lower, at.upper);
    }

    ROOKERY_FN void accept(Index member, Outcome<Real> outcome) const {
        island_of(member).scores()[sample_of(member)] = outcome.score;
        if (!outcome.scored) add_to_counter(unscored[index_of_island(member)], 1);
    }
};

/// Each of the first `staggered` islands begins with twice the samples of the one before.
constexpr Index first_size(Index island, Index staggered, Index population, Index largest_size) {
    return least(population << (island < staggered ? island : 0), largest_size);
}

/// Begins the first run of freshly seeded islands: at the best of the user's starts there, or else at the
/// best member. An item is an island.
template <class Real>
struct Begin {
    static constexpr const char* header = __FILE__;

    ProblemView<Real> problem;
    IslandArrays<Real> arrays;
    RandomKey random_key;
    const Byte* chosen;
    Index staggered;
    Index given_count;
    Index all_islands;

    template <class Team>
    ROOKERY_FN void operator()(Team team, Index i, Byte* /*scratch*/) const {
        if (chosen[i] == 0) return;
        RunState<Real> run{};
        run.generations = arrays.runs[i].generations;
        run.evaluations = arrays.runs[i].evaluations;
        const Island<Real> island =
            arrays.island(problem, i, {random_key.seed, random_key.iteration - run.generations});
        const Index population = problem.layout.population;
        const Ranked<Real> best = island.best_member(population);
        const Ranked<Real> given =
            island.best_member(divide_up(greatest<Index>(given_count - island.number, 0), all_islands));
        const bool has_start = better(given.score, Score<Real>::worst());

        run.size = first_size(island.number, staggered, population, arrays.settings.largest_size);
        run.large_size = run.size;
        run.sigma = arrays.settings.first_sigma;
        run.record = best.score;
        run.is_unvisited = has_start ? 1 : 0;
        begin_run(team, island, run, island.members.best(has_start ? given.index : best.index));
        team.sync();
        if (team.rank() == 0) island.run = run;
    }
};

/// An item is an island.
template <class Real>
struct Inject {
    static constexpr const char* header = __FILE__;

    ProblemView<Real> problem;
    IslandArrays<Real> arrays;

    template <class Team>
    ROOKERY_FN void operator()(Team team, Index i, Byte* /*scratch*/) const {
        inject_migrant(team, arrays.island(problem, i, {}));
    }
};

}  // namespace rookery::cma
