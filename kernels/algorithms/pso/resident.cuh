// Runs many iterations in one launch, for swarms that fit on the chip. Positions, velocities and personal
// bests stay in registers, and only the bests and their scores are published for the neighbours. The results
// have the same bits as the sweep's.
#pragma once

#include "kernels/algorithms/pso/published_bests.cuh"
#include "kernels/cuda/device/tile.cuh"

namespace rookery::pso {

/// One lane's part of a particle. Every thread of the block must make every call.
template <class Objective, int Lanes, int Packs>
class Particle {
    using Real = typename Objective::Real;
    using Group = cuda::TileGroup<Lanes, Packs, Packs>;
    static constexpr bool constrained = Objective::traits.constrained;

  public:
    /// A thread past the island's end is not `present`. It repeats the work of the last particle, but writes
    /// nothing.
    ROOKERY_FN Particle(const Move<Real>& move, Index first_member, int place, bool present)
        : move_(move),
          group_{move.problem.layout.columns_of(0), cuda::is_fused<Objective> || present},
          present_(present),
          place_(place),
          member_(first_member + place),
          state_(move.population_view.member_states[member_]) {
        each_pack([&](int k, Index pack) {
            position_[k] = load_pack(move.population_view.latest(member_), pack);
            velocity_[k] = load_pack(move.velocity(member_), pack);
            best_[k] = load_pack(move.population_view.best(member_), pack);
        });
    }

    template <class Bests>
    ROOKERY_FN void publish(Bests& bests) const {
        if (present_) {
            Real* row = bests.row(place_, state_.best_slot);
            each_pack([&](int k, Index pack) { write_pack(bests, row, pack, best_[k]); });
            if (Group::lane() == 0) bests.write(bests.member_states(0) + place_, state_);
        }
        bests.arrive(0);
        bests.wait(0);
    }

    template <class Bests>
    ROOKERY_FN void run(Bests& bests, int iterations) {
        RandomKey random_key = move_.random_key;
        draw(random_key);
        for (int done = 0; done < iterations; ++done) {
            iterate(bests, done, random_key);
            bests.arrive(random_key.iteration);
            ++random_key.iteration;
            draw(random_key);  // Drawing needs nothing from other blocks, so it overlaps the wait.
            bests.wait(random_key.iteration - 1);
        }
    }

    ROOKERY_FN void save(int iterations) const {
        if (!present_) return;
        const MemberState<Real> member_state = state_.after(false, {});
        store(best_, move_.population_view.row(member_, member_state.best_slot));
        store(position_, move_.population_view.row(member_, member_state.latest_slot));
        store(velocity_, move_.velocity(member_));
        if (Group::lane() != 0) return;
        (iterations % 2 == 0 ? move_.population_view.member_states : move_.next_states)[member_] =
            member_state;
        if (unscored_ > 0)
            add_to_counter(move_.unscored[member_ / move_.problem.layout.population], unscored_);
    }

  private:
    template <class Visit>
    ROOKERY_FN void each_pack(Visit visit) const {
        group_.template each_pack<Real>([&](int k, int) { visit(k, group_.template pack<Real>(k)); });
    }

    ROOKERY_FN void store(const Pack<Real> (&packs)[Packs], Real* row) const {
        each_pack([&](int k, Index pack) { store_pack(row, pack, packs[k]); });
    }

    template <class Bests>
    static ROOKERY_FN void write_pack(const Bests& bests, Real* row, Index pack, const Pack<Real>& value) {
        bests.write(reinterpret_cast<Pack<Real>*>(row) + pack, value);
    }

    ROOKERY_FN Index address() const { return row_address<Real>(move_.problem.layout, member_); }

    ROOKERY_FN void draw(RandomKey random_key) {
#pragma unroll
        for (int k = 0; k < Packs; ++k) {
            draws_[k] = random_key.block(Move<Real>::purpose, address() + group_.template pack<Real>(k));
        }
    }

    ROOKERY_FN int guide(const MemberState<Real>* member_states, RandomKey random_key) const {
        const int population = static_cast<int>(move_.problem.layout.population);
        if (move_.neighbourhood.topology != Topology::global) {
            return move_.neighbourhood.template guide<constrained>(
                place_, population, move_.problem.layout.global_member(member_), random_key,
                [=](int i) { return member_states[i].score; });
        }
        using Scored = Ranked<Real, int>;
        const auto first_of = [](Scored a, Scored b) { return ahead<constrained>(a, b) ? a : b; };
        Scored leader{Score<Real>::worst(), population};
        for (int i = threadIdx.x % cuda::warp_size; i < population; i += cuda::warp_size) {
            leader = first_of(leader, {member_states[i].score, i});
        }
        return cuda::across_lanes<cuda::warp_size>(leader, first_of).index;
    }

    template <class Bests>
    ROOKERY_FN void iterate(const Bests& bests, int done, RandomKey random_key) {
        constexpr bool writes_every_candidate = !cuda::is_fused<Objective> || Bests::takes_every_candidate;
        const MemberState<Real>* member_states = bests.member_states(done);
        const int leader = guide(member_states, random_key);
        const Real* guide_row = bests.row(leader, member_states[leader].best_slot);
        Pack<Real> guides[Packs];
        each_pack([&](int k, Index pack) { guides[k] = load_pack(guide_row, pack); });

        Real* free_row = bests.row(place_, state_.best_slot ^ 1U);
        const Real inertia = move_.rule.inertia(random_key.iteration);
        bool outside = false;
        const auto total = group_.template fold<Objective>(move_.problem, free_row, [&](int k) {
            const Index pack = group_.template pack<Real>(k);
            const auto context = cuda::PackContext<Real>::of(move_, random_key, address(), pack, draws_[k]);
#pragma unroll
            for (int i = 0; i < pack_size<Real>; ++i) {
                const Motion<Real> to =
                    move_.rule.move({position_[k].at[i], velocity_[k].at[i]}, best_[k].at[i], guides[k].at[i],
                                    inertia, context.at(i));
                position_[k].at[i] = to.position;
                velocity_[k].at[i] = to.velocity;
            }
            if (move_.may_leave()) outside |= context.excludes(move_.problem.layout, position_[k]);
            if (writes_every_candidate && present_) write_pack(bests, free_row, pack, position_[k]);
            return position_[k];
        });
        outside = move_.may_leave() && cuda::in_any_lane<Lanes>(outside);
        if (!group_.active) return;

        const Outcome<Real> outcome =
            outcome_of<Objective>(move_.problem, free_row, Partial<Real>::of(total, outside));
        unscored_ += outside ? 1 : 0;
        if (better<constrained>(outcome.score, state_.score)) {
            state_ = state_.after(true, outcome.score);
            each_pack([&](int k, Index) { best_[k] = position_[k]; });
            if (!writes_every_candidate && present_) store(best_, free_row);
        }
        if (present_ && Group::lane() == 0) bests.write(bests.member_states(done + 1) + place_, state_);
    }

    const Move<Real>& move_;
    Group group_;
    bool present_;
    int place_;
    Index member_;
    MemberState<Real> state_;
    Word32 unscored_ = 0;
    Pack<Real> position_[Packs];
    Pack<Real> velocity_[Packs];
    Pack<Real> best_[Packs];
    RandomBlock draws_[Packs];
};

/// The template arguments are the fields of ResidentShape.
template <class Objective, int Lanes, int Packs, int Particles, int Blocks, int Reach, int SharedStride,
          BestsIn Place, class Real>
ROOKERY_FN void resident(const Move<Real>& move, ResidentWork work) {
    const int population = static_cast<int>(move.problem.layout.population);
    const Index first_member = Index{blockIdx.x / Blocks} * population;
    const int place_in_block = threadIdx.x / Lanes;
    const int first_of_block = blockIdx.x % Blocks * Particles;
    const int place = first_of_block + place_in_block;
    const bool all_present = Particles * Lanes % cuda::warp_size == 0 && Particles * Blocks == population;
    const bool present = all_present || (place_in_block < Particles && place < population);
    // A spare thread repeats a particle of its own block, because the block waits only for those particles'
    // neighbours.
    const int end_of_block = least(first_of_block + Particles, population);
    Particle<Objective, Lanes, Packs> particle(move, first_member, present ? place : end_of_block - 1,
                                               present);

    const int iterations = static_cast<int>(work.iterations);
    if constexpr (Place == BestsIn::block) {
        SharedMemoryBests<Real, Particles, SharedStride> bests;
        particle.publish(bests);
        particle.run(bests, iterations);
    } else if constexpr (Place == BestsIn::cluster) {
        const int own = end_of_block - first_of_block;
        const int threads = round_up(own * Lanes, cuda::warp_size);
        ClusterBests<Real, Particles * Blocks, SharedStride, Blocks> bests(
            threads, population - own, divide_up(move.problem.layout.width, pack_size<Real>));
        // A warp of spare threads sends nothing, so the other blocks would not wait for its reads.
        if (threadIdx.x >= threads) return;
        particle.publish(bests);
        particle.run(bests, iterations);
    } else {
        DeviceMemoryBests<Real, Blocks, Reach> bests(move, first_member, work.progress);
        particle.run(bests, iterations);
    }
    particle.save(iterations);
}

}  // namespace rookery::pso
