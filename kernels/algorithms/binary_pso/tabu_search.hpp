// Tabu search by swaps, which keep the number of items fixed, after Vasquez and Hao (2001).
//
// Up to 32 chosen and 32 unchosen items go on a candidate list. Each step makes the best swap among them,
// which is the one with the most profit less a penalty on overload. Most of the selections on the way are
// infeasible. Swaps are compared by weights that are rounded to bytes, but the selection itself stays exact.
#pragma once

#include "kernels/algorithms/binary_pso/selection.hpp"
#include "kernels/algorithms/binary_pso/weight_bytes.hpp"
#include "kernels/core/random.hpp"

namespace rookery::binary_pso {

/// The search is guided by the 128 constraints with the highest dual values, in groups of 16. Feasibility is
/// always checked against every constraint.
inline constexpr int most_groups = 8;

/// This limit lets one int hold a swap's cost together with its two places in the candidate list.
inline constexpr int most_scaled_profit = 1 << 16;

/// The items with their weights and profits rounded, as the search compares them.
struct QuantisedItems {
    int groups;                  ///< The number of WeightBytes for each item.
    int tracked;                 ///< The number of constraints that those cover.
    const Index* columns;        ///< The constraint that each of an item's bytes stands for.
    const float* scales;         ///< The factor from each constraint's units to bytes.
    const WeightBytes* weights;  ///< All of one item's groups lie together.
    /// The sum of an item's bytes less its profit, which is counted in half bytes of overload.
    const int* entry_cost;
};

/// The candidates lie in a team's scratch memory. The first `side` places hold chosen items, and the rest
/// hold unchosen ones.
struct CandidateList {
    static constexpr int side = 32;

    alignas(16) int entry_keys[side];
    int items[2 * side];
    int entry_costs[2 * side];
    int tabu_until[2 * side];
    WeightBytes overload[most_groups];
    WeightBytes spare[most_groups];
    WeightBytes weights[2 * side * most_groups];  ///< Only the first 2 * side * groups are used.

    static constexpr Index bytes_for(int groups) {
        return Index{sizeof(CandidateList)} -
               Index{2} * side * (most_groups - groups) * Index{sizeof(WeightBytes)};
    }
};

template <class Team>
class TabuSearch {
  public:
    /// `margin` is how far below each capacity the penalty begins, in eighths of a byte. It rises by 1 after
    /// an infeasible step and falls by 32 after a feasible one, so about one step in 33 is feasible.
    ROOKERY_FN TabuSearch(const QuantisedItems& quantised, Selection<Team>& selection,
                          CandidateList& candidates, int& margin)
        : tables_(quantised), selection_(selection), list_(candidates), margin_(margin) {}

    /// run() uses this many random addresses, starting at the one that it is given.
    static constexpr Index random_blocks = CandidateList::side + 1;

    ROOKERY_FN void run(int steps, RandomKey random_key, Index address, BestTracker<Team>& tracker) {
        const RandomBlock common = random_key.block(Purpose::binary_walk, address + CandidateList::side);
        draw_candidates(random_key, address, Draw<float>::of(common, 0).uniform());
        if (chosen_ == 0 || unchosen_ == 0) return;
        Word64 random_bits = Draw<double>::of(common, 1).bits;
        for (int step = 1; step <= steps; ++step, random_bits = random_bits >> 2 | random_bits << 62) {
            read_slack(step);
            // On the CPU the count is known only at run time, so the commonest counts get their own inlined
            // copies.
            const int groups = tables_.groups;
            const int key = groups == 1   ? best_swap(1, step)
                            : groups == 2 ? best_swap(2, step)
                                          : best_swap(groups, step);
            make_swap(key & (side - 1), side + (key >> side_bits & (side - 1)), step, Word32(random_bits));
            const bool feasible = selection_.is_feasible();
            if (feasible) tracker.offer(selection_);
            margin_ = least(greatest(margin_ + (feasible ? -32 : 1), 0), most_margin);
        }
        Team::sync();
    }

  private:
    static constexpr int side = CandidateList::side;
    static constexpr int side_bits = 5;
    static constexpr int always_taken = 16;
    static constexpr int swaps_in_line = 8;
    static constexpr int most_margin = 8 * 255;
    static constexpr int tabu_cost = 1 << 18;
    static constexpr int absent_cost = 2 * tabu_cost;

    static ROOKERY_FN int rank() { return int(Team::rank()); }
    static constexpr int team_size = int(Team::size());

    /// Returns which of the `available` items fills a place in the list, counting from the item that is most
    /// likely to be worth swapping. The first places take the first items. The other places each draw from a
    /// band of items, and the bands widen until they reach a random depth.
    static ROOKERY_FN int depth_of(int place, int available, float extent, Word32 random) {
        if (place < always_taken || available <= side) return place;
        constexpr int bands = side - always_taken;
        const float part = extent * extent * extent;
        const Index extra = least<Index>(available - side, bands + Index(part * float(available - side)));
        const auto edge = [&](Index band) { return band + extra * band * band / (bands * bands); };
        const Index band = place - always_taken;
        return always_taken + int(edge(band) + below(random, edge(band + 1) - edge(band)));
    }

    /// Returns the chosen item that has `depth` chosen items after it, or the unchosen item that has `depth`
    /// unchosen items before it.
    ROOKERY_FN int item_at(int depth, bool chosen) const {
        const ItemsView& items = selection_.items;
        for (Index word = chosen ? items.words() - 1 : 0;; word += chosen ? -1 : 1) {
            Word32 bits = chosen ? selection_.bits[word] : ~selection_.bits[word] & items.used_in(word);
            const int ones = count_ones(bits);
            if (depth >= ones) {
                depth -= ones;
                continue;
            }
            for (int skip = chosen ? ones - 1 - depth : depth; skip > 0; --skip) bits &= bits - 1;
            return int(word) * word_bits + lowest_one(bits);
        }
    }

    ROOKERY_FN void draw_candidates(RandomKey random_key, Index address, float extent) {
        const int chosen = int(selection_.size());
        const int unchosen = int(selection_.items.count) - chosen;
        chosen_ = least(chosen, side);
        unchosen_ = least(unchosen, side);
        for (int place = rank(); place < side; place += team_size) {
            const RandomBlock block = random_key.block(Purpose::binary_walk, address + place);
            put(place, place < chosen_ ? item_at(depth_of(place, chosen, extent, block.word[0]), true) : -1);
            put(side + place,
                place < unchosen_ ? item_at(depth_of(place, unchosen, extent, block.word[1]), false) : -1);
        }
    }

    ROOKERY_FN void put(int place, int item) {
        list_.items[place] = item;
        list_.entry_costs[place] = item < 0 ? absent_cost : tables_.entry_cost[item];
        list_.tabu_until[place] = 0;
        for (int g = 0; g < tables_.groups; ++g) {
            list_.weights[place * tables_.groups + g] =
                item < 0 ? WeightBytes{} : tables_.weights[Index{item} * tables_.groups + g];
        }
    }

    ROOKERY_FN void read_slack(int step) {
        Team::sync();
        const bool in_order = selection_.items.constraints == tables_.tracked;
        for (int k = rank(); k < tables_.groups * WeightBytes::size; k += team_size) {
            float over = 0;
            if (k < tables_.tracked) {
                const auto slack = float(selection_.slack[in_order ? k : tables_.columns[k]]);
                over = math::rint(math::fma(-slack, tables_.scales[k], float(margin_) / 8));
            }
            list_.overload[k / WeightBytes::size].at[k % WeightBytes::size] =
                Byte(math::clamp(over, 0.0F, 255.0F));
            list_.spare[k / WeightBytes::size].at[k % WeightBytes::size] =
                Byte(math::clamp(-over, 0.0F, 255.0F));
        }
        for (int place = rank(); place < side; place += team_size) {
            const int tabu = list_.tabu_until[side + place] >= step ? tabu_cost : 0;
            list_.entry_keys[place] = (list_.entry_costs[side + place] + tabu) * side + place;
        }
        Team::sync();
    }

    /// Returns the smallest key of any swap. A key's high bits hold the swap's cost, which is twice the
    /// overload after it less its profit, up to a constant. The low bits hold the swap's two places.
    ROOKERY_FN int best_swap(int groups, int step) const {
        int best = 0x7fffffff;
        for (int place = rank(); place < chosen_; place += team_size) {
            WeightBytes room[most_groups];
            AbsoluteDifference still_over;
            AbsoluteDifference all_room;
            ROOKERY_UNROLL_ON_GPU
            for (int g = 0; g < groups; ++g) {
                const WeightBytes& weights = list_.weights[place * groups + g];
                set_shifted(room[g], weights, list_.overload[g], list_.spare[g]);
                still_over.add(weights, list_.overload[g]);
                all_room.add(room[g], WeightBytes{});
            }
            const int tabu = list_.tabu_until[place] >= step ? tabu_cost : 0;
            const int exit_cost = still_over.total() - all_room.total() - list_.entry_costs[place] + tabu;
            best = least(best, (best_entry(room, groups) + exit_cost * side) * side + place);
        }
        return Team::lowest(best);
    }

    ROOKERY_FN int best_entry(const WeightBytes* room, int groups) const {
        int best = 0x7fffffff;
        for (int first = 0; first < unchosen_; first += swaps_in_line) {
            ROOKERY_UNROLL
            for (int k = 0; k < swaps_in_line; ++k) {
                AbsoluteDifference apart;
                ROOKERY_UNROLL_ON_GPU
                for (int g = 0; g < groups; ++g)
                    apart.add(room[g], list_.weights[(side + first + k) * groups + g]);
                best = least(best, apart.total() * side + list_.entry_keys[first + k]);
            }
        }
        return best;
    }

    /// Swaps two items, and makes both tabu for one or two steps.
    ROOKERY_FN void make_swap(int from, int to, int step, Word32 random_bits) {
        selection_.swap(list_.items[from], list_.items[to]);
        Team::sync();
        for (int g = rank(); g < tables_.groups; g += team_size)
            exchange(list_.weights[from * tables_.groups + g], list_.weights[to * tables_.groups + g]);
        if (rank() != 0) return;
        exchange(list_.items[from], list_.items[to]);
        exchange(list_.entry_costs[from], list_.entry_costs[to]);
        list_.tabu_until[from] = step + 1 + int(random_bits & 1);
        list_.tabu_until[to] = step + 1 + int(random_bits >> 1 & 1);
    }

    template <class T>
    static ROOKERY_FN void exchange(T& a, T& b) {
        const T held = a;
        a = b;
        b = held;
    }

    const QuantisedItems& tables_;
    Selection<Team>& selection_;
    CandidateList& list_;
    int& margin_;
    int chosen_ = 0;
    int unchosen_ = 0;
};

}  // namespace rookery::binary_pso
