// The kernels around a mover (see backend/mover.hpp), for populations that stream through memory.
#pragma once

#include "kernels/cuda/device/tile.cuh"

namespace rookery::cuda {

template <class Mover>
struct InputPacks {
    Pack<typename Mover::Real> of[Mover::reads];

    template <class Row>
    static ROOKERY_FN InputPacks load(const Row& row, Index pack) {
        InputPacks inputs;
#pragma unroll
        for (int k = 0; k < Mover::reads; ++k) inputs.of[k] = load_pack(row.in[k], pack);
        return inputs;
    }
};

/// Moves and stores one pack, and returns the candidate's new pack.
template <class Mover, class Row, class Real>
ROOKERY_FN Pack<Real> move_pack(const Mover& mover, const Row& row, const PackContext<Real>& context,
                                const InputPacks<Mover>& inputs) {
    Pack<Real> outputs[Mover::writes];
#pragma unroll
    for (int place = 0; place < pack_size<Real>; ++place) {
        Real in[Mover::reads];
        Real out[Mover::writes];
#pragma unroll
        for (int k = 0; k < Mover::reads; ++k) in[k] = inputs.of[k].at[place];
        mover.step(row, context.at(place), in, out);
#pragma unroll
        for (int k = 0; k < Mover::writes; ++k) outputs[k].at[place] = out[k];
    }
#pragma unroll
    for (int k = 0; k < Mover::writes; ++k) store_pack(row.out[k], context.pack, outputs[k]);
    return outputs[0];
}

/// Moves one tile of a member, and folds its terms. Every lane of the warp must call it, and each gets its
/// own group's fold.
template <class Objective, int Lanes, int Packs, class Mover, class Real = typename Mover::Real>
ROOKERY_FN Partial<Real> move_and_fold(const Mover& mover, const TileGroup<Lanes, Packs, 1>& group,
                                       Index member) {
    const Layout& layout = mover.problem.layout;
    const auto row = mover.open(member);
    const Index address = row_address<Real>(layout, member);
    bool outside = false;
    InputPacks<Mover> next;
    if (group.template holds<Real>(0)) next = InputPacks<Mover>::load(row, group.template pack<Real>(0));
    const auto total = group.template fold<Objective>(mover.problem, row.out[0], [&](int k) {
        const InputPacks<Mover> inputs = next;
        // The next pack is loaded early by hand. The compiler cannot move a load above the stores, because a
        // row may be both read and written.
        if (k + 1 < Packs && group.template holds<Real>(k + 1)) {
            next = InputPacks<Mover>::load(row, group.template pack<Real>(k + 1));
        }
        const Index pack = group.template pack<Real>(k);
        const auto context = PackContext<Real>::of(mover, mover.random_key, address, pack,
                                                   mover.random_key.block(Mover::purpose, address + pack));
        const Pack<Real> x = move_pack(mover, row, context, inputs);
        if (mover.may_leave()) outside |= context.excludes(layout, x);
        return x;
    });
    return Partial<Real>::of(total, mover.may_leave() && in_any_lane<Lanes>(outside));
}

/// Gives each group of lanes one tile to move. If a term objective's row is a single tile, it is also scored
/// and accepted here.
template <class Objective, int Lanes, int Packs, class Mover, class Real>
ROOKERY_FN void sweep(const Mover& mover, SweepWork<Real> work) {
    const Layout& layout = mover.problem.layout;
    const Index block = work.backwards ? gridDim.x - 1 - blockIdx.x : blockIdx.x;
    const Index item = (block * blockDim.x + threadIdx.x) / Lanes;
    const bool exists = item < work.members.count * layout.tiles();
    // The same tile of neighbouring members is swept at the same time, so that they share it in the cache.
    const Index tile = exists && layout.tiles() > 1 ? item / work.members.count : 0;
    const Index member = work.members.first + (exists ? item - tile * work.members.count : 0);
    const TileGroup<Lanes, Packs, 1> group{layout.columns_of(tile), exists && mover.active(member)};
    const Partial<Real> partial = move_and_fold<Objective>(mover, group, member);

    if (!group.active || group.lane() != 0) return;
    if (Objective::traits.form == Form::term && layout.tiles() == 1 && !mover.problem.slicing.sliced) {
        mover.accept(member, outcome_of<Objective>(mover.problem, mover.candidate(member), partial));
    } else {
        work.partials[member * layout.tiles() + tile] = partial;
    }
}

/// Each warp sums one chunk of one member's parts.
template <class Objective, class Mover, class Real>
ROOKERY_FN void sum_parts(const Mover& mover, SweepWork<Real> work) {
    const ProblemView<Real>& problem = mover.problem;
    const Index item = thread_in_grid() / warp_size;
    // Neighbouring warps take the same chunk, so that they share its rows of the table in the cache.
    const Index chunk = item / work.members.count;
    const Index member = work.members.first + item % work.members.count;
    if (chunk >= problem.chunks() || !mover.active(member)) return;
    const Partial<Real>* tiles = work.partials + member * problem.layout.tiles();
    for (Index tile = 0; mover.may_leave() && tile < problem.layout.tiles(); ++tile) {
        if (tiles[tile].outside != 0) return;
    }
    const Range parts = problem.parts_of(chunk);
    const Real accumulator =
        with_vector<Objective>(problem, mover.candidate(member), [&](BasicVector<Real> x) {
            Real sum = Sum::identity<Real>();
            if constexpr (warp_size == 1) {
                const auto part = [&](Index k) {
                    return Objective::part_at(x, parts.first + k, problem.table());
                };
                return Warp::fold(sum, parts.count, part, [](Real a, Real b) { return a + b; });
            }
#pragma unroll 2
            for (Index k = parts.first + threadIdx.x % accumulator_count; k < parts.end();
                 k += accumulator_count) {
                sum += Objective::part_at(x, k, problem.table());
            }
            return sum;
        });
    const Real sum = across_lanes<warp_size>(accumulator, [](Real a, Real b) { return a + b; });
    if (threadIdx.x % warp_size == 0) work.chunk_sums[member * problem.chunks() + chunk] = sum;
}

/// A block as a team, with only what joining a row's tiles needs. See core/team.hpp.
struct WholeBlock {
    static ROOKERY_FN Index rank() { return threadIdx.x; }
    static ROOKERY_FN Index size() { return blockDim.x; }
    static ROOKERY_FN void sync() { __syncthreads(); }
};

/// Joins each member's tiles and scores it, after the sweep. The team for a member is a block or a single
/// thread.
template <class Objective, class Team, class Mover, class Real>
ROOKERY_FN void score_rows(const Mover& mover, SweepWork<Real> work) {
    constexpr bool is_alone = same_type<Team, SingleThread>;
    if (is_alone && threadIdx.x % work.spacing != 0) return;
    const Index member = work.members.first + (is_alone ? thread_in_grid() / work.spacing : blockIdx.x);
    if (member >= work.members.end() || !mover.active(member)) return;
    Partial<Real>* tiles = work.partials + member * mover.problem.layout.tiles();
    const Real* row = mover.candidate(member);
    join_tiles<Objective>(mover.problem, member, row, tiles, Team{});
    if (Team::rank() != 0 || mover.problem.slicing.sliced) return;
    Partial<Real> total = tiles[0];
    const Index chunks = mover.problem.chunks();
    for (Index chunk = 0; chunk < chunks; ++chunk) total.at[0] += work.chunk_sums[member * chunks + chunk];
    mover.accept(member, outcome_of<Objective>(mover.problem, row, total, constraint_output(mover, member)));
}

/// Takes the place of score_rows for a whole objective that a warp can score together. The formula has a type
/// Scratch, and value(team, x, table, scratch) gives the bits of the objective. A block is one warp.
template <class Objective, class Formula, class Mover, class Real>
ROOKERY_FN void score_by_warps(const Mover& mover, SweepWork<Real> work) {
    __shared__ typename Formula::Scratch scratch;
    const ProblemView<Real>& problem = mover.problem;
    const Index member = work.members.first + blockIdx.x;
    if (!mover.active(member)) return;
    bool is_outside = false;
    for (Index tile = 0; tile < problem.layout.tiles(); ++tile)
        is_outside |= work.partials[member * problem.layout.tiles() + tile].outside != 0;
    Outcome<Real> outcome = Outcome<Real>::outside();
    if (!is_outside) {
        const Real value = with_vector<Objective>(problem, mover.candidate(member), [&](BasicVector<Real> x) {
            return Formula::value(Warp{}, x, problem.table(), scratch);
        });
        outcome = {Score<Real>::of(0, problem.sign * value), true};
    }
    Warp::sync();  // Every lane has read active() before accept() can change it.
    if (Warp::rank() == 0) mover.accept(member, outcome);
}

/// For sliced rows, this kernel runs before score_rows and the next one runs after it. Each has one thread
/// for each member.
template <class Mover, class Real>
ROOKERY_FN void write_edges(const Mover& mover, SweepWork<Real> work) {
    const Index member = work.members.first + thread_in_grid();
    if (member < work.members.end() && mover.active(member))
        write_edge(mover.problem, member, mover.candidate(member));
}

template <class Objective, class Mover, class Real>
ROOKERY_FN void score_slices(const Mover& mover, SweepWork<Real> work) {
    const Index member = work.members.first + thread_in_grid();
    if (member >= work.members.end() || !mover.active(member)) return;
    mover.accept(member, outcome_of<Objective, Real>(mover.problem, nullptr,
                                                     join_slices<Objective>(mover.problem, member)));
}

}  // namespace rookery::cuda
