// The steps that rank, migrate and save the members of any algorithm that keeps a PopulationView.
#pragma once

#include "kernels/islands/population_view.hpp"

namespace rookery {

/// What the host learns about an island after each launch.
struct IslandReport {
    Score<double> best;
    Word64 unscored;         ///< The number of candidates so far that were not scored.
    bool converged = false;  ///< An algorithm sets this if it has its own test of convergence.
    /// The island's best without any polishing, by which its progress is judged. Only polished islands set
    /// it.
    Score<double> unpolished = {-1, 0};

    ROOKERY_FN Score<double> own_best() const { return unpolished.violation < 0 ? best : unpolished; }
};

/// Searches each island for the member whose rank is `place`, counting from the best or from the worst. The
/// winners of the earlier places must already have been found.
template <class Real>
struct FindRanked {
    static constexpr const char* header = __FILE__;

    const MemberState<Real>* member_states;
    Index population;
    Ranked<Real>* winners;  ///< Each island has `places` entries, and their indices are members.
    Index places = 1;
    Index place = 0;
    bool worst = false;
    IslandReport* reports = nullptr;  ///< It may be null.
    const Word64* unscored = nullptr;

    static constexpr Index last_index = 0x7fffffffffffffff;

    ROOKERY_FN Ranked<Real> sentinel() const {
        if (worst) return {{-1, 0}, 0};
        return {Score<Real>::worst(), last_index};
    }

    ROOKERY_FN bool precedes(const Ranked<Real>& a, const Ranked<Real>& b) const {
        return a.index != b.index ? ahead(a, b) != worst : better(a.score, b.score) != worst;
    }

    ROOKERY_FN Ranked<Real> first_of(const Ranked<Real>& a, const Ranked<Real>& b) const {
        return precedes(a, b) ? a : b;
    }

    ROOKERY_FN Ranked<Real> candidate(Index island, Index i) const {
        const Index member = island * population + i;
        const Ranked<Real> entry{member_states[member].score, member};
        if (place == 0) return entry;
        const Ranked<Real> previous = winners[island * places + place - 1];
        return previous.index != member && precedes(previous, entry) ? entry : sentinel();
    }

    ROOKERY_FN void found(Index island, const Ranked<Real>& winner) const {
        winners[island * places + place] = winner;
        if (reports != nullptr)
            reports[island] = {{winner.score.violation, winner.score.value}, unscored[island]};
    }
};

/// Searches a rank's islands for the one with the best score. There is only one segment.
template <class Real>
struct FindLeader {
    static constexpr const char* header = __FILE__;

    const Byte* first_score;
    Index pitch;  ///< The bytes from one island's score to the next.
    Index* leader;

    ROOKERY_FN Ranked<Real> sentinel() const { return {Score<Real>::worst(), FindRanked<Real>::last_index}; }

    ROOKERY_FN Ranked<Real> first_of(const Ranked<Real>& a, const Ranked<Real>& b) const {
        return ahead(a, b) ? a : b;
    }

    ROOKERY_FN Ranked<Real> candidate(Index /*segment*/, Index island) const {
        return {*reinterpret_cast<const Score<Real>*>(first_score + island * pitch), island};
    }

    ROOKERY_FN void found(Index /*segment*/, const Ranked<Real>& winner) const { *leader = winner.index; }
};

/// Holds members in transit. Each row of the buffer is one pack with the score, followed by the coordinates.
template <class Real>
struct MigrantBuffer {
    Real* first;
    Index packs;  ///< The number of packs in each row.

    ROOKERY_FN Real* at(Index row) const { return first + row * packs * pack_size<Real>; }
    ROOKERY_FN Score<Real> score(Index row) const { return {at(row)[0], at(row)[1]}; }
};

/// Copies the best `migrants` members of some islands into the buffer. An item is one pack of one row.
template <class Real>
struct Emigrate {
    static constexpr const char* header = __FILE__;

    PopulationView<Real> population_view;
    MigrantBuffer<Real> migrant_rows;
    const Ranked<Real>* best;  ///< It points at the entries of the first island to be copied.
    Index places;
    Index migrants;

    ROOKERY_FN void operator()(Index item) const {
        const Index row = item / migrant_rows.packs;
        const Index pack = item % migrant_rows.packs;
        const Ranked<Real> migrant = best[row / migrants * places + row % migrants];
        store_pack(migrant_rows.at(row), pack,
                   pack == 0 ? Pack<Real>{{migrant.score.violation, migrant.score.value}}
                             : load_pack(population_view.best(migrant.index), pack - 1));
    }
};

/// An island's k-th migrant replaces its k-th worst resident, if the migrant is better. An item is one pack
/// of one migrant.
template <class Real>
struct Immigrate {
    static constexpr const char* header = __FILE__;

    PopulationView<Real> population_view;
    MigrantBuffer<Real> migrant_rows;
    const Ranked<Real>* worst;
    Index migrants;
    bool same_for_all;    ///< If this is false, each island has its own rows in the buffer.
    Index except_island;  ///< This island takes no migrants. It is -1 if all do.

    ROOKERY_FN void operator()(Index item) const {
        const Index arrival = item / migrant_rows.packs;
        const Index pack = item % migrant_rows.packs;
        const Index row = same_for_all ? arrival % migrants : arrival;
        const Ranked<Real> resident = worst[arrival];
        if (arrival / migrants == except_island || !better(migrant_rows.score(row), resident.score)) return;
        if (pack > 0)
            return store_pack(population_view.best(resident.index), pack - 1,
                              load_pack(migrant_rows.at(row), pack));
        // Other items read best_slot at the same time, so only the other fields are written.
        MemberState<Real>& member_state = population_view.member_states[resident.index];
        member_state.score = migrant_rows.score(row);
        member_state.latest_slot = member_state.best_slot;
    }
};

/// Puts every best in slot 0 and every latest candidate in slot 1, so that they can be saved as plain arrays.
/// It runs twice. The first run moves the rows, and an item is one pack of one member. The second run updates
/// the states, and an item is a member.
template <class Real>
struct NormaliseSlots {
    static constexpr const char* header = __FILE__;

    PopulationView<Real> population_view;
    bool rows_are_done;

    ROOKERY_FN void operator()(Index item) const {
        if (rows_are_done) {
            population_view.member_states[item].best_slot = 0;
            population_view.member_states[item].latest_slot = 1;
            return;
        }
        const Index packs = population_view.stride / pack_size<Real>;
        const Index member = item / packs;
        const Index pack = item % packs;
        const Pack<Real> best = load_pack(population_view.best(member), pack);
        const Pack<Real> latest = load_pack(population_view.latest(member), pack);
        store_pack(population_view.row(member, 0), pack, best);
        store_pack(population_view.row(member, 1), pack, latest);
    }
};

}  // namespace rookery
