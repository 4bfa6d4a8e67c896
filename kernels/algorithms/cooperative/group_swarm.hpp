// The swarm that optimises one group for one iteration. On the GPU a single thread runs it in registers.
#pragma once

#include "kernels/algorithms/cooperative/context.hpp"
#include "kernels/algorithms/pso/rule.hpp"

namespace rookery::cooperative {

inline constexpr int most_particles = 32;

/// The groups spread their counts over many counters, so that their atomic additions seldom collide.
inline constexpr Index counter_count = 4096;

struct WorkCounter {
    Word64 evaluations;
    Word64 terms;
};

template <class Real>
struct GroupScore {
    Score<Real> in_context;
    /// The value of the group's own terms, which breaks ties. The context can hide a group's gains, for
    /// example under a maximum or beside a far larger sum.
    Real alone;

    ROOKERY_FN bool beats(const GroupScore& other) const {
        return better(in_context, other.in_context) ||
               (!better(other.in_context, in_context) && alone < other.alone);
    }
};

/// Hands out a cell's random words in sequence.
struct RandomWords {
    RandomKey random_key;
    Index address;
    RandomBlock block = {};

    /// `k` must count from 0 again for each round of the swarm.
    ROOKERY_FN Word32 next(int k) {
        if (k % 4 == 0) block = random_key.block(Purpose::cooperative_swarm, address++);
        return block.word[k % 4];
    }

    /// Puts the two halves of one word where Draw::first() and Draw::second() read them.
    template <class Real>
    ROOKERY_FN Draw<Real> draw(int k) {
        const Word32 word = next(k);
        if constexpr (math::is_single<Real>) {
            return {word};
        } else {
            return {Word64(word >> 16) << 48 | Word64(word & 0xffffU) << 16};
        }
    }
};

/// Runs a group's swarm, and writes its best into the island's candidate. An item is one place on one island.
template <class R>
struct OptimiseGroup {
    using Real = R;
    static constexpr const char* header = __FILE__;

    CellGrid<Real> cells;
    ContextTree<Real> tree;
    bool whole;
    Index window;  ///< The number of places that move in one iteration of a whole objective.
    int particles;
    int steps;
    Real* radii;  ///< For each column, the likely distance to its next gain, or 0 if that is unknown.
    const Index* backoff;  ///< On each island, one group in 2^backoff takes part.
    WorkCounter* counters;

    /// On every fourth iteration, a group is scored by its own terms alone. Two groups may each be right only
    /// because the other is wrong, as with two negative factors of a product. In context neither would ever
    /// move.
    ROOKERY_FN bool uses_context() const { return tree.depth > 0 && cells.random_key.iteration % 4 != 0; }

    ROOKERY_FN bool has_turn(const Cell& cell) const {
        const Index places = cells.places();
        return (cell.number + places - cells.random_key.iteration % places * window % places) % places <
               window;
    }

    /// The GPU also gets the sizes as template arguments, so that a swarm's arrays fit in registers.
    template <int Particles = 0, int Group = 0, int Reach = 0, class ObjectiveRef>
    ROOKERY_FN void operator()(const ObjectiveRef& objective, Index item) const {
        const Cell cell = cells[item];
        if (cell.moving.count == 0 || (whole && !has_turn(cell))) return;
        const Layout& layout = cells.problem.layout;
        const Index rounds = steps + 2;
        const Index blocks = rounds * divide_up(particles * cells.group, 4);
        RandomWords words{
            cells.random_key,
            ((layout.first_island + cell.island) * layout.dimensions + cell.moving.first) * blocks};
        if (below(words.next(0), Index{1} << (backoff[cell.island] & 31)) != 0) return;

        GroupSwarm<ObjectiveRef, Particles, Group, Reach> swarm(*this, objective, cell);
        swarm.initialise(words);
        for (int step = 0; step < steps; ++step) swarm.move_particles(words);
        swarm.write_result();
        const auto evaluations = Word64(particles) * Word64(steps + 1);
        add_to_counter(counters[item % counter_count].evaluations, evaluations);
        add_to_counter(counters[item % counter_count].terms,
                       whole ? 0 : evaluations * Word64(cells.count_terms(cell)));
    }

    template <class ObjectiveRef, int Particles, int Group, int Reach>
    class GroupSwarm {
        static constexpr bool sized = Particles > 0;
        static constexpr int particle_room = sized ? Particles : most_particles;
        static constexpr int group_room = sized ? Group : most_in_group;

      public:
        ROOKERY_FN GroupSwarm(const OptimiseGroup& step, const ObjectiveRef& objective, const Cell& cell)
            : step_(step),
              problem_(step.cells.problem),
              objective_(objective),
              cell_(cell),
              row_(step.cells.population_view.best(cell.island)) {
            if (!step.whole) step.cells.read_coordinates(cell, values_, group() + 2 * reach());
            if (step.uses_context()) context_ = step.tree.outside(objective, cell);
        }

        /// Particle 0 starts at the current vector. The odd particles start within the radius of it, and the
        /// others at a random wider scale.
        ROOKERY_FN void initialise(RandomWords& words) {
            ROOKERY_UNROLL_ON_GPU
            for (int p = 0; p < particles(); ++p) {
                each_coordinate([&](int k, Index column) {
                    constexpr int scales = 10;
                    const Draw<Real> draw = words.template draw<Real>(p * group() + k);
                    const Real lower = problem_.bounds.lower[column];
                    const Real upper = problem_.bounds.upper[column];
                    const Real near = radius(column);
                    const Real wide = (upper - lower) / Real(1 << static_cast<int>(draw.second(scales)));
                    const Real spread = p == 0 ? Real(0) : p % 2 == 1 ? near : math::at_least(wide, near);
                    x_[p][k] = math::clamp(math::fma(draw.first(2) - 1, spread, row_[column]), lower, upper);
                    v_[p][k] = 0;
                });
                update_bests(p, true);
            }
        }

        ROOKERY_FN void move_particles(RandomWords& words) {
            const pso::Rule<Real> rule{Real(0.5), Real(0.5), 0, Real(1.5),
                                       Real(1.5), false,     0, pso::Boundary::clamp};
            ROOKERY_UNROLL_ON_GPU
            for (int p = 0; p < particles(); ++p) {
                each_coordinate([&](int k, Index column) {
                    const Coordinate<Real> at{column,
                                              problem_.bounds.lower[column],
                                              problem_.bounds.upper[column],
                                              words.template draw<Real>(p * group() + k),
                                              {}};
                    const auto to =
                        rule.move({x_[p][k], v_[p][k]}, own_[p][k], best_[k], rule.first_inertia, at);
                    x_[p][k] = to.position;
                    v_[p][k] = to.velocity;
                });
                update_bests(p, false);
            }
        }

        /// Writes the group's best, and updates its radii. A radius follows the size of the last gain, and
        /// shrinks if there was none. Once it is too small to move its coordinate, it is reset to the whole
        /// range.
        ROOKERY_FN void write_result() const {
            each_coordinate([&](int k, Index column) {
                if (!moves(k)) return;
                const Real moved = math::fabs(best_[k] - row_[column]);
                const Real next = math::at_least(2 * moved, radius(column) / (moved > 0 ? 2 : 4));
                step_.radii[cell_.island * problem_.layout.stride + column] =
                    best_[k] + next == best_[k] ? Real(0) : next;
                step_.cells.population_view.free(cell_.island)[column] = best_[k];
            });
        }

      private:
        ROOKERY_FN int particles() const { return sized ? Particles : step_.particles; }
        ROOKERY_FN int group() const { return sized ? Group : step_.cells.group; }
        ROOKERY_FN int reach() const { return sized ? Reach : step_.cells.reach; }

        ROOKERY_FN bool moves(int k) const { return group() == 1 || cell_.moving.contains(cell_.first + k); }

        /// A coordinate of the group that does not move borrows the column of one that does. That keeps its
        /// reads in range, and its value is never used.
        template <class Visit>
        ROOKERY_FN void each_coordinate(Visit visit) const {
            ROOKERY_UNROLL_ON_GPU
            for (int k = 0; k < group(); ++k) {
                visit(k, (moves(k) ? cell_.first + k : cell_.moving.first) - problem_.layout.first);
            }
        }

        ROOKERY_FN Real radius(Index column) const {
            const Real range = problem_.bounds.upper[column] - problem_.bounds.lower[column];
            const Real known = step_.radii[cell_.island * problem_.layout.stride + column];
            return known > 0 ? math::at_most(known, range) : range;
        }

        ROOKERY_FN GroupScore<Real> score_of(const Real* x) {
            if (step_.whole) {
                Real stored[group_room];
                for (int k = 0; k < group(); ++k) stored[k] = x[k];
                return {objective_.score(problem_, row_,
                                         {cell_.moving, stored + (cell_.moving.first - cell_.first)}),
                        0};
            }
            each_coordinate([&](int k, Index column) {
                if (moves(k)) values_[reach() + k] = problem_.transform(x[k], column);
            });
            const Partial<Real> own =
                objective_.fold_terms(problem_, values_, {cell_.first - reach(), group() + reach()});
            const Score<Real> alone = Score<Real>::of(0, objective_.finished(problem_, own));
            if (!step_.uses_context()) return {{}, alone.value};
            return {Score<Real>::of(0, objective_.finished(problem_, objective_.joined(context_, own))),
                    alone.value};
        }

        ROOKERY_FN void update_bests(int p, bool is_first) {
            const GroupScore<Real> score = score_of(x_[p]);
            if (is_first || score.beats(own_score_[p])) {
                own_score_[p] = score;
                each_coordinate([&](int k, Index) { own_[p][k] = x_[p][k]; });
            }
            if ((is_first && p == 0) || score.beats(best_score_)) {
                best_score_ = score;
                each_coordinate([&](int k, Index) { best_[k] = x_[p][k]; });
            }
        }

        const OptimiseGroup& step_;
        const ProblemView<Real>& problem_;
        const ObjectiveRef& objective_;
        const Cell& cell_;
        const Real* row_;
        Partial<Real> context_ = {};
        Real values_[sized ? Group + 2 * Reach : most_values];
        Real x_[particle_room][group_room];
        Real v_[particle_room][group_room];
        Real own_[particle_room][group_room];
        GroupScore<Real> own_score_[particle_room];
        Real best_[group_room];
        GroupScore<Real> best_score_ = {};
    };
};

}  // namespace rookery::cooperative
