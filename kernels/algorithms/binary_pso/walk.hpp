// Tabu search by swaps at a fixed count of items, after Vasquez and Hao (2001).
//
// Up to 32 chosen and 32 unchosen items are put on a *board*, and each step makes the best of their swaps:
// the one with the most profit less a penalty on overload. The walk is mostly infeasible. Swaps are judged by
// weights that are rounded to bytes, but the selection itself stays exact.
#pragma once

#include "kernels/algorithms/binary_pso/gauge.hpp"
#include "kernels/algorithms/binary_pso/selection.hpp"
#include "kernels/core/random.hpp"

namespace rookery::binary_pso {

/// The walk steers by the dearest 128 constraints. All of them decide what is feasible.
inline constexpr int most_gauges = 8;

/// Keeps a swap's cost, with its two places beside it, inside an int.
inline constexpr int most_worth = 1 << 16;

/// The goods as the walk judges them.
struct Sketch {
    int gauges;            ///< For each item.
    int watched;           ///< Constraints that they cover.
    const Index* columns;  ///< The constraint in each place of an item's gauges.
    const float* scales;   ///< From its units to bytes.
    const Gauge* weights;  ///< Item after item.
    const int*
        entry_cost;  ///< The sum of an item's bytes, less its worth: its profit in half bytes of overload.
};

/// A team's scratch memory. Places below `side` hold chosen items, and the rest unchosen ones.
struct Board {
    static constexpr int side = 32;

    alignas(16) int entry_keys[side];
    int items[2 * side];
    int entry_costs[2 * side];
    int tabu_until[2 * side];
    Gauge overload[most_gauges];
    Gauge spare[most_gauges];
    Gauge weights[2 * side * most_gauges];  ///< Only the first 2 * side * gauges are used.

    static constexpr Index bytes_for(int gauges) {
        return Index{sizeof(Board)} - Index{2} * side * (most_gauges - gauges) * Index{sizeof(Gauge)};
    }
};

template <class Team>
class Walk {
  public:
    /// `margin` is how far below each capacity the penalty begins, in eighths of a byte. It creeps up while
    /// the walk is infeasible and falls when it is not, so that about one step in 33 is feasible.
    ROOKERY_FN Walk(const Sketch& sketch, Selection<Team>& selection, Board& board, int& margin)
        : sketch_(sketch), selection_(selection), board_(board), margin_(margin) {}

    /// A run uses this many addresses, from the one that it is given.
    static constexpr Index random_blocks = Board::side + 1;

    ROOKERY_FN void run(int steps, RandomKey random_key, Index address, Keeper<Team>& keeper) {
        const RandomBlock common = random_key.block(Purpose::binary_walk, address + Board::side);
        lay_out(random_key, address, Draw<float>::of(common, 0).uniform());
        if (chosen_ == 0 || unchosen_ == 0) return;
        Word64 coins = Draw<double>::of(common, 1).bits;
        for (int step = 1; step <= steps; ++step, coins = coins >> 2 | coins << 62) {
            read_slack(step);
            // The copies with a constant count are for the CPU, where it is known only at run time.
            const int gauges = sketch_.gauges;
            const int key = gauges == 1   ? best_swap(1, step)
                            : gauges == 2 ? best_swap(2, step)
                                          : best_swap(gauges, step);
            make_swap(key & (side - 1), side + (key >> side_bits & (side - 1)), step, Word32(coins));
            const bool feasible = selection_.is_feasible();
            if (feasible) keeper.offer(selection_);
            margin_ = least(greatest(margin_ + (feasible ? -32 : 1), 0), most_margin);
        }
        Team::sync();
    }

  private:
    static constexpr int side = Board::side;
    static constexpr int side_bits = 5;
    static constexpr int always_taken = 16;
    static constexpr int swaps_in_line = 8;
    static constexpr int most_margin = 8 * 255;
    static constexpr int tabu_cost = 1 << 18;
    static constexpr int absent_cost = 2 * tabu_cost;

    static ROOKERY_FN int rank() { return int(Team::rank()); }
    static constexpr int team_size = int(Team::size());

    /// Which of `available` items, counted from the most doubtful, takes a place. The first places take the
    /// first items, and the others draw from ever wider bands, which together reach a random depth.
    static ROOKERY_FN int depth_of(int place, int available, float reach, Word32 random) {
        if (place < always_taken || available <= side) return place;
        constexpr int bands = side - always_taken;
        const float part = reach * reach * reach;
        const Index extra = least<Index>(available - side, bands + Index(part * float(available - side)));
        const auto edge = [&](Index band) { return band + extra * band * band / (bands * bands); };
        const Index band = place - always_taken;
        return always_taken + int(edge(band) + below(random, edge(band + 1) - edge(band)));
    }

    /// The chosen item with `depth` chosen ones after it, or the unchosen one with as many unchosen before.
    ROOKERY_FN int item_at(int depth, bool chosen) const {
        const Goods& goods = selection_.goods;
        for (Index word = chosen ? goods.words() - 1 : 0;; word += chosen ? -1 : 1) {
            Word32 bits = chosen ? selection_.bits[word] : ~selection_.bits[word] & goods.used_in(word);
            const int ones = count_ones(bits);
            if (depth >= ones) {
                depth -= ones;
                continue;
            }
            for (int skip = chosen ? ones - 1 - depth : depth; skip > 0; --skip) bits &= bits - 1;
            return int(word) * word_bits + lowest_one(bits);
        }
    }

    ROOKERY_FN void lay_out(RandomKey random_key, Index address, float reach) {
        const int chosen = int(selection_.size());
        const int unchosen = int(selection_.goods.count) - chosen;
        chosen_ = least(chosen, side);
        unchosen_ = least(unchosen, side);
        for (int place = rank(); place < side; place += team_size) {
            const RandomBlock block = random_key.block(Purpose::binary_walk, address + place);
            put(place, place < chosen_ ? item_at(depth_of(place, chosen, reach, block.word[0]), true) : -1);
            put(side + place,
                place < unchosen_ ? item_at(depth_of(place, unchosen, reach, block.word[1]), false) : -1);
        }
    }

    ROOKERY_FN void put(int place, int item) {
        board_.items[place] = item;
        board_.entry_costs[place] = item < 0 ? absent_cost : sketch_.entry_cost[item];
        board_.tabu_until[place] = 0;
        for (int g = 0; g < sketch_.gauges; ++g) {
            board_.weights[place * sketch_.gauges + g] =
                item < 0 ? Gauge{} : sketch_.weights[Index{item} * sketch_.gauges + g];
        }
    }

    ROOKERY_FN void read_slack(int step) {
        Team::sync();
        const bool in_order = selection_.goods.constraints == sketch_.watched;
        for (int k = rank(); k < sketch_.gauges * Gauge::size; k += team_size) {
            float over = 0;
            if (k < sketch_.watched) {
                const auto slack = float(selection_.slack[in_order ? k : sketch_.columns[k]]);
                over = math::rint(math::fma(-slack, sketch_.scales[k], float(margin_) / 8));
            }
            board_.overload[k / Gauge::size].at[k % Gauge::size] = Byte(math::clamp(over, 0.0F, 255.0F));
            board_.spare[k / Gauge::size].at[k % Gauge::size] = Byte(math::clamp(-over, 0.0F, 255.0F));
        }
        for (int place = rank(); place < side; place += team_size) {
            const int tabu = board_.tabu_until[side + place] >= step ? tabu_cost : 0;
            board_.entry_keys[place] = (board_.entry_costs[side + place] + tabu) * side + place;
        }
        Team::sync();
    }

    /// The least key: twice the overload after a swap less its worth, but for a constant; then the two
    /// places.
    ROOKERY_FN int best_swap(int gauges, int step) const {
        int best = 0x7fffffff;
        for (int place = rank(); place < chosen_; place += team_size) {
            Gauge room[most_gauges];
            Difference still_over;
            Difference all_room;
            ROOKERY_UNROLL_ON_GPU
            for (int g = 0; g < gauges; ++g) {
                const Gauge& weights = board_.weights[place * gauges + g];
                set_shifted(room[g], weights, board_.overload[g], board_.spare[g]);
                still_over.add(weights, board_.overload[g]);
                all_room.add(room[g], Gauge{});
            }
            const int tabu = board_.tabu_until[place] >= step ? tabu_cost : 0;
            const int exit_cost = still_over.total() - all_room.total() - board_.entry_costs[place] + tabu;
            best = least(best, (best_entry(room, gauges) + exit_cost * side) * side + place);
        }
        return Team::lowest(best);
    }

    ROOKERY_FN int best_entry(const Gauge* room, int gauges) const {
        int best = 0x7fffffff;
        for (int first = 0; first < unchosen_; first += swaps_in_line) {
            ROOKERY_UNROLL
            for (int k = 0; k < swaps_in_line; ++k) {
                Difference apart;
                ROOKERY_UNROLL_ON_GPU
                for (int g = 0; g < gauges; ++g)
                    apart.add(room[g], board_.weights[(side + first + k) * gauges + g]);
                best = least(best, apart.total() * side + board_.entry_keys[first + k]);
            }
        }
        return best;
    }

    /// Both items then stay where they are for one or two steps.
    ROOKERY_FN void make_swap(int from, int to, int step, Word32 coins) {
        selection_.swap(board_.items[from], board_.items[to]);
        Team::sync();
        for (int g = rank(); g < sketch_.gauges; g += team_size)
            exchange(board_.weights[from * sketch_.gauges + g], board_.weights[to * sketch_.gauges + g]);
        if (rank() != 0) return;
        exchange(board_.items[from], board_.items[to]);
        exchange(board_.entry_costs[from], board_.entry_costs[to]);
        board_.tabu_until[from] = step + 1 + int(coins & 1);
        board_.tabu_until[to] = step + 1 + int(coins >> 1 & 1);
    }

    template <class T>
    static ROOKERY_FN void exchange(T& a, T& b) {
        const T held = a;
        a = b;
        b = held;
    }

    const Sketch& sketch_;
    Selection<Team>& selection_;
    Board& board_;
    int& margin_;
    int chosen_ = 0;
    int unchosen_ = 0;
};

}  // namespace rookery::binary_pso
