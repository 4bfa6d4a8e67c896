// A particle's choice of items, as packed bits, with its exact profit and slack. One team works on each
// selection.
#pragma once

#include "kernels/core/score.hpp"
#include "kernels/islands/population_view.hpp"
#include "kernels/knapsack/unit.hpp"

namespace rookery::binary_pso {

inline constexpr int word_bits = 32;

ROOKERY_FN bool bit_of(const Word32* bits, Index item) {
    return (bits[item / word_bits] >> item % word_bits & 1U) != 0;
}

/// The population's rows hold bits here. Migration copies them as doubles, but does no arithmetic on them.
ROOKERY_FN Word32* bits_in(double* row) { return reinterpret_cast<Word32*>(row); }

/// The core's items, numbered from 0 in the core's order.
struct ItemsView {
    Index count;
    Index constraints;
    const Index* profits;
    const Index* weights;  ///< All of one item's weights lie together.
    const Index* room;
    Index packed_profit;
    knapsack::Unit profit_unit;

    constexpr Index words() const { return divide_up(count, word_bits); }
    ROOKERY_FN Index weight(Index item, Index constraint) const {
        return weights[item * constraints + constraint];
    }

    /// Returns a mask of the bits in a word that stand for items.
    constexpr Word32 used_in(Index word) const {
        return count - word * word_bits >= word_bits ? ~0U : (1U << count % word_bits) - 1;
    }

    ROOKERY_FN double value_of(Index profit) const { return profit_unit.value_of(packed_profit + profit); }
};

template <class Team>
struct Selection {
    const ItemsView& items;
    Word32* bits;
    Index* slack;  ///< It is negative where a constraint is broken. Each thread writes its own part.
    Index profit;

    /// Computes the profit and the slack from the bits.
    ROOKERY_FN void recount() {
        Team::sync();
        profit = sum_over_items(items.profits, 1);
        for (Index c = Team::rank(); c < items.constraints; c += Team::size())
            slack[c] = items.room[c] - sum_over_items(items.weights + c, items.constraints);
        Team::sync();
    }

    ROOKERY_FN bool is_feasible() const {
        bool broken = false;
        for (Index c = Team::rank(); c < items.constraints; c += Team::size()) broken |= slack[c] < 0;
        return !Team::any(broken);
    }

    /// A single thread may call this, without the rest of its team.
    ROOKERY_FN bool has_room_for(Index item) const {
        for (Index c = 0; c < items.constraints; ++c) {
            if (items.weight(item, c) > slack[c]) return false;
        }
        return true;
    }

    ROOKERY_FN void add(Index item) { change(item, 1); }
    ROOKERY_FN void drop(Index item) { change(item, -1); }

    /// The caller must sync the team before it reads the bits or another thread's slack.
    ROOKERY_FN void swap(Index leaving, Index entering) {
        profit += items.profits[entering] - items.profits[leaving];
        for (Index c = Team::rank(); c < items.constraints; c += Team::size())
            slack[c] += items.weight(leaving, c) - items.weight(entering, c);
        flip(leaving);
        flip(entering);
    }

    ROOKERY_FN Index size() const {
        Index ones = 0;
        for (Index word = Team::rank(); word < items.words(); word += Team::size())
            ones += count_ones(bits[word]);
        return Team::sum(ones);
    }

  private:
    ROOKERY_FN void flip(Index item) {
        if (Team::rank() == 0) bits[Word64(item) / word_bits] ^= 1U << Word64(item) % word_bits;
    }

    ROOKERY_FN void change(Index item, Index by) {
        Team::sync();
        profit += by * items.profits[item];
        for (Index c = Team::rank(); c < items.constraints; c += Team::size())
            slack[c] -= by * items.weight(item, c);
        flip(item);
        Team::sync();
    }

    ROOKERY_FN Index sum_over_items(const Index* numbers, Index stride) const {
        Index sum = 0;
        for (Index word = 0; word < items.words(); ++word) {
            for (Word32 rest = bits[word]; rest != 0; rest &= rest - 1)
                sum += numbers[(word * word_bits + lowest_one(rest)) * stride];
        }
        return sum;
    }
};

/// Tracks the best selection that one member meets in an iteration, and keeps it in the member's free row.
template <class Team>
class BestTracker {
  public:
    ROOKERY_FN BestTracker(const PopulationView<double>& population_view, Index member)
        : state_(population_view.member_states[member]),
          best_(state_.score),
          row_(bits_in(population_view.free(member))) {}

    ROOKERY_FN void offer(double value, const Word32* bits, Index words) {
        const auto score = Score<double>::of(0, -value);
        if (!better(score, best_)) return;
        best_ = score;
        Team::sync();
        for (Index word = Team::rank(); word < words; word += Team::size()) row_[word] = bits[word];
        Team::sync();
    }

    ROOKERY_FN void offer(const Selection<Team>& feasible) {
        offer(feasible.items.value_of(feasible.profit), feasible.bits, feasible.items.words());
    }

    ROOKERY_FN void finish(MemberState<double>& next) const {
        Team::sync();
        if (Team::rank() == 0) next = state_.after(better(best_, state_.score), best_);
    }

  private:
    MemberState<double> state_;
    Score<double> best_;
    Word32* row_;
};

}  // namespace rookery::binary_pso
