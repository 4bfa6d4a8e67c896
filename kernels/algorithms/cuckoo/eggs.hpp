// The steps that count the eggs, drop their duplicates, and lay and score the rest.
#pragma once

#include "kernels/algorithms/cuckoo/habitat.hpp"

namespace rookery::cuckoo {

/// An entry in an island's hash table of eggs. It is all zeros when empty.
struct Bucket {
    Word64 fingerprint;
    /// Identifies the first egg with this fingerprint. It counts slots from the island's end, so that an
    /// atomic maximum finds the first.
    Word64 slots_from_first;
};

template <class Real>
struct Laying {
    Habitat<Real> habitat;
    Index least_eggs;
    Real alpha;  ///< It scales the published radius, and is 0 for the adaptive one.
    /// The spread of each island's columns, as a fraction of their ranges. All are 1 for the published
    /// radius.
    const Real* spreads;
    Bucket* buckets;
    Index buckets_in_island;  ///< It must be a power of two.

    /// Returns the radius of a cuckoo that lays `eggs` eggs, as a multiple of a column's range times its
    /// spread.
    ROOKERY_FN Real radius_factor(Index island, Index eggs) const {
        const EggCount total = habitat.total(island);
        const Real whole = alpha > 0 ? alpha : habitat.states[island].gain * Real(total.cuckoos());
        return whole * Real(eggs) / Real(total.eggs());
    }

    static ROOKERY_FN Real radius(const Coordinate<Real>& at, Real spread, Real factor) {
        return (at.upper - at.lower) * (spread * factor);
    }

    static ROOKERY_FN Real position(const Coordinate<Real>& at, Real parent, Real spread, Real factor) {
        const Real offset = math::fma(at.draw.uniform(), Real(2), Real(-1));
        return math::clamp(math::fma(offset, radius(at, spread, factor), parent), at.lower, at.upper);
    }
};

/// Draws how many eggs a cuckoo lays, and clears the arrays that the iteration fills. An item is a member.
template <class Real>
struct CountEggs {
    static constexpr const char* header = __FILE__;

    Laying<Real> laying;
    RandomKey random_key;
    MemberState<Real>* next_states;

    ROOKERY_FN void operator()(Index member) const {
        const Habitat<Real>& habitat = laying.habitat;
        const Index population = habitat.layout.population;
        const Index island = member / population;
        const Index place = member % population;
        const MemberState<Real> member_state = habitat.population_view.member_states[member];
        const bool is_occupied =
            place < habitat.states[island].size || better(member_state.score, Score<Real>::worst());
        const Word32 random =
            random_key.block(Purpose::cuckoo_count, habitat.layout.global_member(member)).word[0];
        const Index eggs = laying.least_eggs + below(random, habitat.most_eggs - laying.least_eggs + 1);
        habitat.counts[member] = is_occupied ? EggCount::of_cuckoo(eggs).both : 0;
        habitat.write_key(island, place, member_state.score, is_occupied);
        next_states[member] = {Score<Real>::worst(), member_state.best_slot, member_state.best_slot};
        for (Index k = place; k < laying.buckets_in_island; k += population)
            laying.buckets[island * laying.buckets_in_island + k] = {};
        if (place == 0) habitat.states[island].duplicates = 0;
    }
};

template <class Real>
struct EggPlan {
    Index parent;
    Index bucket;
    Real factor;
};

/// The mover that lays eggs. It treats each slot as a member, so its layout's population is the number of
/// slots.
template <class R>
struct LayEggs : PlainMover<LayEggs<R>> {
    using Real = R;
    static constexpr const char* header = __FILE__;
    static constexpr int reads = 2;  // It reads the parent and the spreads.
    static constexpr int writes = 1;
    static constexpr Purpose purpose = Purpose::cuckoo_egg;

    struct Row {
        const Real* in[reads];
        Real* out[writes];
        Real factor;
    };

    ProblemView<Real> problem;
    RandomKey random_key;
    Laying<Real> laying;
    EggPlan<Real>* plans;
    Word64* unscored;

    ROOKERY_FN Index island_of(Index egg) const { return egg / problem.layout.population; }
    ROOKERY_FN Index slot_of(Index egg) const { return egg % problem.layout.population; }
    ROOKERY_FN Word64 slots_from(Index egg) const { return Word64(problem.layout.population - slot_of(egg)); }

    ROOKERY_FN bool active(Index egg) const {
        return slot_of(egg) < laying.habitat.total(island_of(egg)).eggs() &&
               laying.buckets[plans[egg].bucket].slots_from_first == slots_from(egg);
    }

    ROOKERY_FN Real* candidate(Index egg) const { return laying.habitat.eggs + egg * problem.layout.stride; }

    ROOKERY_FN Row open(Index egg) const {
        return {{laying.habitat.population_view.best(plans[egg].parent),
                 laying.spreads + island_of(egg) * problem.layout.stride},
                {candidate(egg)},
                plans[egg].factor};
    }

    ROOKERY_FN void step(const Row& row, const Coordinate<Real>& at, const Real (&in)[reads],
                         Real (&out)[writes]) const {
        out[0] = Laying<Real>::position(at, in[0], in[1], row.factor);
    }

    ROOKERY_FN void accept(Index egg, Outcome<Real> outcome) const {
        laying.habitat.write_key(island_of(egg), laying.habitat.layout.population + slot_of(egg),
                                 outcome.score, true);
        if (!outcome.scored) add_to_counter(unscored[island_of(egg)], 1);
    }
};

/// Gives each egg its slot, and finds the duplicates before any egg is scored. An item is a cuckoo's k-th
/// egg.
template <class Real>
struct PlanEggs {
    static constexpr const char* header = __FILE__;

    LayEggs<Real> lay;

    ROOKERY_FN void operator()(Index item) const {
        const Habitat<Real>& habitat = lay.laying.habitat;
        const Index island = lay.island_of(item);
        habitat.write_key(island, habitat.layout.population + lay.slot_of(item), Score<Real>::worst(), false);

        const Index parent = item / habitat.most_eggs;
        const Index first =
            parent % habitat.layout.population == 0 ? 0 : EggCount{habitat.counts[parent - 1]}.eggs();
        const Index eggs = EggCount{habitat.counts[parent]}.eggs() - first;
        if (item % habitat.most_eggs >= eggs) return;
        const Index egg = island * habitat.slots() + first + item % habitat.most_eggs;
        lay.plans[egg] = {parent, 0, lay.laying.radius_factor(island, eggs)};
        lay.plans[egg].bucket = insert(egg, fingerprint(egg));
    }

    /// Returns a hash of the egg that LayEggs will make. It stops after eight coordinates that could each
    /// have taken a thousand different values, because different eggs will in practice never agree in all
    /// eight.
    ROOKERY_FN Word64 fingerprint(Index egg) const {
        constexpr Real thousand_steps = math::is_single<Real> ? Real(0x1p-13) : Real(0x1p-42);
        const ProblemView<Real>& problem = lay.problem;
        const auto row = lay.open(egg);
        const Real least_factor = lay.laying.radius_factor(lay.island_of(egg), lay.laying.least_eggs);
        Word64 hash = 0;
        int distinctive = 0;
        for (Index first = 0; first < problem.layout.width && distinctive < 8; first += pack_size<Real>) {
            const RandomBlock block = lay.random_key.block(
                LayEggs<Real>::purpose, row_address<Real>(problem.layout, egg) + first / pack_size<Real>);
            ROOKERY_UNROLL
            for (int place = 0; place < pack_size<Real>; ++place) {
                const Index column = first + place;
                if (column >= problem.layout.width) continue;
                const Coordinate<Real> at{column,
                                          problem.bounds.lower[column],
                                          problem.bounds.upper[column],
                                          Draw<Real>::of(block, place),
                                          {}};
                const Real x = Laying<Real>::position(at, row.in[0][column], row.in[1][column], row.factor);
                const bool is_integer = problem.transform.scaled && problem.transform.scales[column].integer;
                hash = (hash ^ bits_as<Word64>(double(is_integer ? problem.transform(x, column) : x) + 0.0)) *
                       0x9e3779b97f4a7c15ULL;
                hash = (hash ^ hash >> 32) * 0xd6e8feb86659fd93ULL + 1;
                const bool is_resolved = Laying<Real>::radius(at, row.in[1][column], least_factor) >
                                         thousand_steps * math::fabs(x);
                distinctive += !is_integer && x > at.lower && x < at.upper && is_resolved ? 1 : 0;
            }
        }
        return hash | 1;
    }

    /// Inserts an egg into the hash table, and returns its bucket. The choice of bucket depends on the order
    /// of the threads, but the bucket's contents do not.
    ROOKERY_FN Index insert(Index egg, Word64 key) const {
        const Index size = lay.laying.buckets_in_island;
        // The key is odd, so as a stride it reaches every bucket. A stride of 1 would make longer runs of
        // probes, and a GPU waits for the longest.
        for (Word64 probe = key >> 32;; probe += key) {
            const Index bucket = lay.island_of(egg) * size + Index(probe & Word64(size - 1));
            const Word64 held = fill_if_zero(lay.laying.buckets[bucket].fingerprint, key);
            if (held != 0 && held != key) continue;
            if (held == key) add_to_counter(lay.laying.habitat.states[lay.island_of(egg)].duplicates, 1);
            raise_to(lay.laying.buckets[bucket].slots_from_first, lay.slots_from(egg));
            return bucket;
        }
    }
};

}  // namespace rookery::cuckoo
