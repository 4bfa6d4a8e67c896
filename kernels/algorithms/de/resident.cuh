// Runs many generations in one launch, for islands that fit in a block's shared memory. The island is copied
// there and the sweep's own code runs on the copy, so both paths give the same bits.
#pragma once

#include "kernels/algorithms/de/trial.hpp"
#include "kernels/cuda/device/sweep.cuh"

namespace rookery::de {

template <class T>
ROOKERY_FN void copy_by_block(const T* from, T* to, Index count) {
    for (Index k = threadIdx.x; k < count; k += blockDim.x) to[k] = from[k];
}

/// Copies an island's member states, and copies each member's best row into the slot that its state names.
template <class Real>
ROOKERY_FN void copy_island(const Layout& layout, PopulationView<Real> from, PopulationView<Real> to) {
    const Index packs = layout.stride / pack_size<Real>;
    for (Index item = threadIdx.x; item < layout.population * packs; item += blockDim.x) {
        const Index member = item / packs;
        store_pack(to.row(member, from.member_states[member].best_slot), item % packs,
                   load_pack(from.best(member), item % packs));
    }
    copy_by_block(from.member_states, to.member_states, layout.population);
}

/// `Stride` is the distance between rows in shared memory, in columns. ResidentKernel::shared_bytes() must
/// match the way that the memory is divided here.
template <class Objective, int Lanes, int Packs, int Stride, class Real>
ROOKERY_FN void resident(const Trial<Real>& given, Index generations) {
    const Layout& layout = given.problem.layout;
    const Index population = layout.population;
    const Index island = blockIdx.x;
    const Index entries = given.memory.entries;
    const auto in_memory = [&](MemberState<Real>* member_states) {
        return PopulationView<Real>{given.population_view.row(island * population, 0), layout.stride,
                                    given.population_view.slot_stride, member_states + island * population};
    };

    auto* member_states = reinterpret_cast<MemberState<Real>*>(cuda::shared_memory);
    auto* rows = reinterpret_cast<Real*>(member_states + 2 * population);
    auto* history = reinterpret_cast<ControlParameters<Real>*>(rows + 2 * population * Stride);
    auto* oldest = reinterpret_cast<Index*>(history + entries);
    Trial<Real> trial = given;
    trial.problem.layout.first_island += island;
    trial.population_view = {rows, Stride, population * Stride, member_states};
    trial.successes = reinterpret_cast<Success<Real>*>(oldest + 1);
    trial.memory = {trial.successes, given.memory.sample_size, history, entries, oldest};

    copy_island(layout, in_memory(given.population_view.member_states), trial.population_view);
    copy_by_block(given.memory.history + island * entries, history, entries);
    copy_by_block(given.memory.oldest + island, oldest, 1);
    __syncthreads();

    const bool present = threadIdx.x / Lanes < population;
    const Index member = present ? threadIdx.x / Lanes : 0;
    const cuda::TileGroup<Lanes, Packs, 1> group{layout.columns_of(0), present};
    for (Index done = 0; done < generations; ++done, ++trial.random_key.iteration) {
        trial.next_states = member_states + (done + 1) % 2 * population;
        const Partial<Real> total = cuda::move_and_fold<Objective>(trial, group, member);
        if (present && group.lane() == 0) {
            trial.accept(member, outcome_of<Objective>(trial.problem, trial.candidate(member), total));
        }
        __syncthreads();
        if (threadIdx.x == 0) trial.memory(0);
        trial.population_view.member_states = trial.next_states;
        __syncthreads();
    }

    copy_island(layout, trial.population_view,
                in_memory(generations % 2 == 0 ? given.population_view.member_states : given.next_states));
    copy_by_block(history, given.memory.history + island * entries, entries);
    copy_by_block(oldest, given.memory.oldest + island, 1);
}

}  // namespace rookery::de
