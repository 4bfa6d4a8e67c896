// The movers that make an island's first members and its children.
#pragma once

#include "kernels/algorithms/nsga/members.hpp"
#include "kernels/core/logarithm.hpp"
#include "kernels/islands/seed.hpp"

namespace rookery::nsga {

enum class Variation { simulated_binary, differential };

/// Takes the scores of new rows.
template <class Real>
struct NewRows {
    RowShape shape;
    Real* first;
    const Real* signs;  ///< Each is -1 if its objective is maximised, and else 1.
    Word64* unscored;

    ROOKERY_FN Real* row(Index member) const { return first + member * shape.columns; }

    ROOKERY_FN ConstraintOutput<Real> output(Index member) const {
        return {0, nullptr, nullptr, shape.objectives, row(member) + shape.values()};
    }

    /// A row with any value that is not finite gets an infinite violation, and values of 0.
    ROOKERY_FN void accept(Index member, Index island, Outcome<Real> outcome, Variation variation) const {
        Real* values = row(member) + shape.values();
        bool is_finite = math::is_finite(outcome.score.violation);
        for (Index k = 0; k < shape.objectives; ++k) is_finite &= math::is_finite(values[k]);
        for (Index k = 0; k < shape.objectives; ++k)
            values[k] = is_finite ? signs[k] * values[k] + Real(0) : 0;
        row(member)[shape.violation] = is_finite ? outcome.score.violation : math::infinity<Real>();
        row(member)[shape.variation()] = Real(int(variation));
        if (!outcome.scored) add_to_counter(unscored[island], 1);
    }
};

template <class Real>
struct FirstMembers : Seed<Real> {
    static constexpr const char* header = __FILE__;

    NewRows<Real> new_rows;

    ROOKERY_FN ConstraintOutput<Real> constraints_of(Index member) const { return new_rows.output(member); }

    ROOKERY_FN void accept(Index member, Outcome<Real> outcome) const {
        new_rows.accept(member, member / this->problem.layout.population, outcome,
                        Variation::simulated_binary);
    }

    template <class Body>
    void with_options_fixed(const Body& body) const {
        body(*this);
    }
};

template <class Real>
struct VariationRules {
    bool adapts;
    Real crossover;           ///< The chance that a child's parents are crossed at all.
    Real crossover_exponent;  ///< Each exponent is 1 / (its distribution index + 1).
    Real mutation;            ///< The chance that a coordinate mutates.
    Real mutation_exponent;
};

/// Makes a child by simulated binary crossover and polynomial mutation (Deb and Agrawal 1995). If the
/// variation adapts, a step of differential evolution may take the crossover's place, which suits coordinates
/// that depend on each other. A step is far likelier if one made the first parent, so steps spread where they
/// succeed.
template <class R>
struct Breed : PlainMover<Breed<R>> {
    using Real = R;
    static constexpr const char* header = __FILE__;
    static constexpr int reads = 3;
    static constexpr int writes = 1;
    static constexpr Purpose purpose = Purpose::nsga_crossover;
    static constexpr Purpose spare_purpose = Purpose::nsga_mutation;

    struct Row {
        const Real* in[reads];
        Real* out[writes];
        Variation variation;
        bool crosses;
        bool mutates;
        Real scale;  ///< The factor of a differential step.
    };

    ProblemView<Real> problem;
    RandomKey random_key;
    VariationRules<Real> rules;
    const Real* members;
    NewRows<Real> new_rows;

    static constexpr bool needs_spare() { return true; }
    static constexpr bool active(Index /*member*/) { return true; }
    ROOKERY_FN Real* candidate(Index member) const { return new_rows.row(member); }
    ROOKERY_FN ConstraintOutput<Real> constraints_of(Index member) const { return new_rows.output(member); }

    /// Block 0 draws a child's tournaments, block 1 its variation, and the rest the neighbours of a step.
    static constexpr int blocks = 5;

    ROOKERY_FN RandomBlock choices(Index member, int block) const {
        return random_key.block(Purpose::nsga_parents, problem.layout.global_member(member) * blocks + block);
    }

    /// Returns one of the first `count` members of a child's island.
    ROOKERY_FN const Real* drawn(Index member, Word32 word, Index count) const {
        return members +
               (member - member % problem.layout.population + below(word, count)) * new_rows.shape.columns;
    }

    /// The members are in order, so the lower place wins a tournament.
    ROOKERY_FN const Real* parent(Index member, int which) const {
        const RandomBlock block = choices(member, 0);
        return drawn(member, least(block.word[2 * which], block.word[2 * which + 1]),
                     problem.layout.population);
    }

    ROOKERY_FN Variation variation_of(Index member) const {
        // Steps alone would draw the members together on the first local front, so they never take over.
        constexpr float chance_after_a_step = 0.5F;
        constexpr float chance_otherwise = 0.05F;
        if (!rules.adapts) return Variation::simulated_binary;
        const float chance =
            parent(member, 0)[new_rows.shape.variation()] != 0 ? chance_after_a_step : chance_otherwise;
        return Draw<float>::of(choices(member, 1), 0).uniform() < chance ? Variation::differential
                                                                         : Variation::simulated_binary;
    }

    ROOKERY_FN Row open(Index member) const {
        if (variation_of(member) == Variation::differential) return open_step(member);
        const Real* first = parent(member, 0);
        const bool crosses = Real(Draw<float>::of(choices(member, 1), 1).uniform()) < rules.crossover;
        return {{first, parent(member, 1), first},
                {candidate(member)},
                Variation::simulated_binary,
                crosses,
                true,
                0};
    }

    /// A step follows the difference of two members that are near its start in some objective, and so runs
    /// along the front there. One in eight starts from the very first members, which under crowding are the
    /// front's ends.
    ROOKERY_FN Row open_step(Index member) const {
        constexpr Real log_of_least_scale = Real(-3);
        const Index population = problem.layout.population;
        const Index objectives = new_rows.shape.objectives;
        const RandomBlock block = choices(member, 1);
        const Real* start = block.word[1] % 8 == 0
                                ? drawn(member, block.word[1], least(objectives, population))
                                : parent(member, 0);
        const Index column = new_rows.shape.values() + below(block.word[2], objectives);
        const auto gap = [&](const Real* other) {
            return other == start ? math::infinity<Real>() : math::fabs(other[column] - start[column]);
        };
        const Real* near[2] = {start, start};
        for (int b = 2; b < blocks; ++b) {
            const RandomBlock others = choices(member, b);
            ROOKERY_UNROLL_ON_GPU
            for (int k = 0; k < 4; ++k) {
                const Real* other = drawn(member, others.word[k], population);
                if (gap(other) < gap(near[k % 2])) near[k % 2] = other;
            }
        }
        // A mutation would spoil a step along a narrow valley, so half of the steps have none.
        const bool mutates = block.word[2] % 2 == 0;
        return {{start, near[0], near[1]},
                {candidate(member)},
                Variation::differential,
                false,
                mutates,
                math::exp(log_of_least_scale * Real(Draw<float>::of(block, 3).uniform()))};
    }

    static ROOKERY_FN Real power(Real base, Real exponent) {
        return math::exp(exponent * math::clamped_log(base));
    }

    /// Half of the coordinates are crossed, and each of those lies near either parent.
    ROOKERY_FN Real crossed(Real first, Real second, Draw<Real> draw) const {
        const Real u = draw.uniform();
        const Real spread =
            power(2 * least(u, 1 - u), u < Real(0.5) ? rules.crossover_exponent : -rules.crossover_exponent);
        // uniform() leaves the lowest bits unused.
        const Real side = (draw.bits & 1U) != 0 ? spread : -spread;
        return (draw.bits & 2U) != 0 ? first : math::fma((1 - side) / 2, second - first, first);
    }

    ROOKERY_FN Real mutation(const Coordinate<Real>& at) const {
        const Real u = at.spare.uniform();
        // A draw that falls below the chance is still uniform below it.
        const Real size = (1 - power(u / rules.mutation, rules.mutation_exponent)) * (at.upper - at.lower);
        return u < rules.mutation ? ((at.spare.bits & 1U) != 0 ? size : -size) : 0;
    }

    ROOKERY_FN void step(const Row& row, const Coordinate<Real>& at, const Real (&in)[reads],
                         Real (&out)[writes]) const {
        const Real child = row.variation == Variation::differential
                               ? math::fma(row.scale, in[1] - in[2], in[0])
                           : row.crosses ? crossed(in[0], in[1], at.draw)
                                         : in[0];
        out[0] = math::clamp(child + (row.mutates ? mutation(at) : 0), at.lower, at.upper);
    }

    ROOKERY_FN void accept(Index member, Outcome<Real> outcome) const {
        new_rows.accept(member, member / problem.layout.population, outcome, variation_of(member));
    }
};

}  // namespace rookery::nsga
