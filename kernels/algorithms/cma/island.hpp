// What one island holds, and how it lies in memory.
#pragma once

#include "kernels/algorithms/cma/rates.hpp"
#include "kernels/core/random.hpp"
#include "kernels/islands/population_view.hpp"
#include "kernels/objective/problem_view.hpp"

namespace rookery::cma {

/// The numbers of an island's present run, which lasts until it restarts, and of its restarts so far.
template <class Real>
struct alignas(pack_bytes) RunState {
    Index size;  ///< Samples in a generation.
    Index age;   ///< Generations in this run.
    double sigma;
    double path_variance;  ///< The sigma path's variance without selection. It rises from 0 toward 1.
    Index has_injection;   ///< Whether the next first sample is a step toward a migrant.

    Score<Real> plateau;  ///< The score near which each generation's best has lately been.
    Index plateau_age;    ///< The generations for which it has.
    Score<Real> least_best;
    Score<Real> least_median;
    Index idle_age;  ///< Generations since either of those two fell.

    Score<Real> record;  ///< The island's best, over all its runs.
    Index is_unvisited;  ///< Whether that is a start or a migrant, from which no small run has begun.
    Index is_small;
    Index large_size;         ///< The size of the latest large run.
    Index large_length;       ///< The evaluations of that run.
    Index large_evaluations;  ///< The evaluations of all large runs.
    Index small_evaluations;

    // The rest is not saved. It lasts for a generation, or counts from the islands' construction.
    Score<Real> best;
    Score<Real> median;
    Index generations;
    Index evaluations;
    Word64 last_outside;  ///< It is generations + 1 if this generation has a sample outside the bounds.
};

/// Calls visit(name, number) for each number that is saved.
template <class Real, class Visit>
void each_saved_number(RunState<Real>& run, Visit visit) {
    visit("run/size", run.size);
    visit("run/age", run.age);
    visit("run/sigma", run.sigma);
    visit("run/path_variance", run.path_variance);
    visit("run/has_injection", run.has_injection);
    visit("run/plateau_value", run.plateau.value);
    visit("run/plateau_violation", run.plateau.violation);
    visit("run/plateau_age", run.plateau_age);
    visit("run/least_best_value", run.least_best.value);
    visit("run/least_best_violation", run.least_best.violation);
    visit("run/least_median_value", run.least_median.value);
    visit("run/least_median_violation", run.least_median.violation);
    visit("run/idle_age", run.idle_age);
    visit("run/record_value", run.record.value);
    visit("run/record_violation", run.record.violation);
    visit("run/is_unvisited", run.is_unvisited);
    visit("run/is_small", run.is_small);
    visit("run/large_size", run.large_size);
    visit("run/large_length", run.large_length);
    visit("run/large_evaluations", run.large_evaluations);
    visit("run/small_evaluations", run.small_evaluations);
}

/// A size that comes from a file is not trusted.
template <class Real>
constexpr Index size_of(const RunState<Real>& run, Index largest_size) {
    return greatest<Index>(least(run.size, largest_size), 2);
}

/// A sample's standing in its generation.
struct Place {
    int betters;  ///< Samples with a better score.
    int place;    ///< It also counts equal samples of a lower index.
};

template <class Real>
struct Weights {
    Real for_mean;
    Real for_shape;
};

/// The rows of an island's saved vectors.
enum class Saved { mean, unit, scale, sigma_path, shape_path, injection, count };

/// The rows that a generation works out. The first three are weighted sums over its samples.
enum class Derived { mean_step, mean_normal, squares, shaped_path, deviation, count };
inline constexpr Index sum_rows = 3;

/// The sizes of an island's arrays. No result depends on the pitch or the capacity.
struct IslandSizes {
    Index dimensions;
    Index pitch;     ///< The distance between rows, in columns.
    Index memory;    ///< The directions of the limited-memory form, or 0 for a full matrix.
    Index capacity;  ///< The most samples that there is room for; a multiple of 4.

    /// Sums over samples are taken in chunks, so that many threads can share them.
    static constexpr Index chunks(Index size) { return least<Index>(divide_up(size, 64), 32); }

    constexpr bool is_full() const { return memory == 0; }
    constexpr Index matrix_rows() const { return is_full() ? dimensions : memory; }
    constexpr Index chunk_rows() const { return sum_rows + (is_full() ? dimensions : 0); }
    constexpr Index work_rows() const {
        return Index(Derived::count) + chunks(capacity) * chunk_rows() + 3 * capacity;
    }

    template <class Real>
    constexpr Index work_bytes() const {
        return work_rows() * pitch * Index{sizeof(Real)} +
               capacity * Index{2 * sizeof(Score<Real>) + sizeof(Weights<Real>) + sizeof(Place)};
    }
};

/// What stays the same for every run of every island.
template <class Real>
struct Settings {
    Index largest_size;
    double first_sigma;
    const Rates* rates;  ///< There is an entry for each size from first_rated_size on.
    Box<Real> start;
    Index first_growth = 2;  ///< The first large restart has so many times the usual samples.
    double small_share = 1;  ///< The small runs get this share of the large runs' evaluations.
    Index first_rated_size = 0;

    ROOKERY_FN const Rates& rates_of(Index size) const { return rates[size - first_rated_size]; }
};

/// One island during one generation. A sample is mean + scale * (M z), coordinate by coordinate, where z is
/// standard normal. M z is called its *step*. Both paths are kept in the coordinates of z.
template <class R>
struct Island {
    using Real = R;

    const ProblemView<Real>& problem;
    const Settings<Real>& settings;
    IslandSizes shape;
    Index number;  ///< The island's global number.
    RandomKey random_key;
    RunState<Real>& run;
    Real* vectors;
    Real* matrix;  ///< Row j is column j of M, or direction j of the limited-memory form.
    Real* work;
    PopulationView<Real> members;  ///< Each keeps the best sample that has come in its place.

    ROOKERY_FN Index size() const { return size_of(run, settings.largest_size); }
    ROOKERY_FN const Rates& rates() const { return settings.rates_of(size()); }

    ROOKERY_FN Real* row(Saved which) const { return vectors + Index(which) * shape.pitch; }
    ROOKERY_FN Real* row(Derived which) const { return work + Index(which) * shape.pitch; }
    ROOKERY_FN Real* matrix_row(Index j) const { return matrix + j * shape.pitch; }

    ROOKERY_FN Real* chunk_row(Index chunk, Index j) const {
        return row(Derived::count) + (chunk * shape.chunk_rows() + j) * shape.pitch;
    }

    ROOKERY_FN Real* normal(Index k) const { return chunk_row(IslandSizes::chunks(shape.capacity), k); }
    ROOKERY_FN Real* step(Index k) const { return normal(shape.capacity + k); }
    ROOKERY_FN Real* point(Index k) const { return step(shape.capacity + k); }

    ROOKERY_FN Score<Real>* scores() const { return reinterpret_cast<Score<Real>*>(point(shape.capacity)); }
    ROOKERY_FN Score<Real>* penalised_ranks() const { return scores() + shape.capacity; }
    ROOKERY_FN Weights<Real>* weights() const {
        return reinterpret_cast<Weights<Real>*>(penalised_ranks() + shape.capacity);
    }
    ROOKERY_FN Place* places() const { return reinterpret_cast<Place*>(weights() + shape.capacity); }

    /// The best of the first `count` members.
    ROOKERY_FN Ranked<Real> best_member(Index count) const {
        Ranked<Real> best{Score<Real>::worst(), 0};
        for (Index member = 0; member < count; ++member) {
            const Score<Real> score = members.member_states[member].score;
            if (better(score, best.score)) best = {score, member};
        }
        return best;
    }
};

/// The memory of a rank's islands.
template <class Real>
struct IslandArrays {
    Settings<Real> settings;
    IslandSizes shape;
    RunState<Real>* runs;
    Real* vectors;
    Real* matrices;
    Byte* work;
    PopulationView<Real> members;

    /// `origin` is the key of an island that has made no generation since it was constructed.
    ROOKERY_FN Island<Real> island(const ProblemView<Real>& problem, Index i, RandomKey origin) const {
        const Index first = i * problem.layout.population;
        return {problem,
                settings,
                shape,
                problem.layout.first_island + i,
                {origin.seed, origin.iteration + runs[i].generations},
                runs[i],
                vectors + i * Index(Saved::count) * shape.pitch,
                matrices + i * shape.matrix_rows() * shape.pitch,
                reinterpret_cast<Real*>(work + i * shape.work_bytes<Real>()),
                {members.row(first, 0), members.stride, members.slot_stride, members.member_states + first}};
    }
};

}  // namespace rookery::cma
