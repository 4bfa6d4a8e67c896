#include "kernels/algorithms/binary_pso/binary_pso.hpp"

#include "kernels/algorithms/binary_pso/options.hpp"
#include "kernels/algorithms/binary_pso/penalty.hpp"
#include "kernels/algorithms/binary_pso/quantise.hpp"
#include "kernels/algorithms/binary_pso/repair.hpp"
#include "kernels/algorithms/binary_pso/swarm.hpp"

namespace rookery::binary_pso {
namespace {

template <class Device>
class RepairingSwarm final : public BinarySwarm<Device> {
    using Base = BinarySwarm<Device>;
    using Base::core, Base::instance, Base::layout, Base::population_view;

  public:
    RepairingSwarm(Device& device, const IslandSetup& setup)
        : Base(device, setup,
               knapsack::select_core(*knapsack::instance_of(*setup.problem),
                                     setup.parameters.integer("algorithm.core"), setup.problem->starts)),
          tables_(quantise(instance(), core(), setup.parameters.number("algorithm.pressure"))),
          move_interval_(setup.parameters.integer("algorithm.walk")),
          swaps_(static_cast<int>(setup.parameters.integer("algorithm.swaps"))),
          columns_(device, tables_.columns),
          scales_(device, tables_.scales),
          weights_(device, tables_.weights),
          entry_costs_(device, tables_.entry_costs),
          tabu_states_(device, layout().members()),
          repair_(device,
                  Base::template constants<Repair>()
                      .fix(ROOKERY_FIELD(swarm.items.constraints), instance().constraints())
                      .fix(ROOKERY_FIELD(quantised.tracked), columns_.size())
                      .fix(ROOKERY_FIELD(quantised.groups), tables_.groups),
                  {.scratch_bytes = CandidateList::bytes_for(tables_.groups),
                   .registers = tables_.groups <= 2 ? 64 : 128}) {
        for (const Index item : core().items) relaxed_count_ += instance().share(item);
    }

    void seed(Index iteration, std::span<const Byte> chosen) override {
        const Range islands = Base::choose(chosen);
        repair_(step(iteration, 0, Base::chosen()), layout().members_of(islands));
    }

    void advance(Range iterations) override {
        for (Index done = 0; done < iterations.count; ++done) {
            const Repair repair = step(iterations.first, done, nullptr);
            if (repair.moves_particles()) Base::find_leaders(repair.population_view, {0, layout().islands});
            repair_(repair, {0, layout().members()});
        }
        Base::count_iterations(iterations.count);
    }

    std::vector<StateArray> state() override {
        std::vector<StateArray> arrays = Base::state();
        const Index population = layout().population;
        arrays.push_back(StateArray::rows("slack", Base::slacks(), population, instance().constraints()));
        arrays.push_back(StateArray::numbers("profit", tabu_states_.data(), &TabuState::profit, population));
        arrays.push_back(StateArray::numbers("margin", tabu_states_.data(), &TabuState::margin, population));
        return arrays;
    }

  private:
    /// Returns the step for iteration first + done. If `chosen` is not null, the step starts those islands
    /// instead.
    Repair step(Index first, Index done, const Byte* chosen) const {
        return {.swarm = Base::swarm(first + done),
                .quantised = {tables_.groups, static_cast<int>(columns_.size()), columns_.data(),
                              scales_.data(), weights_.data(), entry_costs_.data()},
                .population_view = population_view(done),
                .next_states = population_view(chosen != nullptr ? 0 : done + 1).member_states,
                .tabu_states = tabu_states_.data(),
                .chosen = chosen,
                .relaxed_count = relaxed_count_,
                .move_interval = move_interval_,
                .swaps = swaps_};
    }

    QuantisedTables tables_;
    Index move_interval_;
    int swaps_;
    double relaxed_count_ = 0;
    Buffer<Index> columns_;
    Buffer<float> scales_;
    Buffer<WeightBytes> weights_;
    Buffer<int> entry_costs_;
    Buffer<TabuState> tabu_states_;
    typename Device::template Teams<Repair> repair_;
};

template <class Device>
class PenalisedSwarm final : public BinarySwarm<Device> {
    using Base = BinarySwarm<Device>;
    using Base::layout, Base::population_view;

  public:
    PenalisedSwarm(Device& device, const IslandSetup& setup)
        : Base(device, setup, knapsack::whole_core(*knapsack::instance_of(*setup.problem))),
          penalty_(setup.parameters.number("algorithm.penalty")),
          units_(device, Base::instance().units),
          fittest_(device, layout()),
          penalise_(device, Base::template constants<Penalise>(), {.cost = setup.problem->dimensions}) {}

    void seed(Index iteration, std::span<const Byte> chosen) override {
        const Range islands = Base::choose(chosen);
        penalise_(step(iteration, 0, Base::chosen()), layout().members_of(islands));
    }

    void advance(Range iterations) override {
        for (Index done = 0; done < iterations.count; ++done) {
            Base::find_leaders(fittest_.view(done), {0, layout().islands});
            penalise_(step(iterations.first, done, nullptr), {0, layout().members()});
        }
        Base::count_iterations(iterations.count);
        fittest_.count_iterations(iterations.count);
    }

    std::vector<StateArray> state() override {
        std::vector<StateArray> arrays = Base::state();
        std::ranges::move(Base::bests_named("fittest", fittest_), std::back_inserter(arrays));
        return arrays;
    }

  private:
    Penalise step(Index first, Index done, const Byte* chosen) const {
        const Index next = chosen != nullptr ? 0 : done + 1;
        return {.swarm = Base::swarm(first + done),
                .fittest = fittest_.view(done),
                .feasible = population_view(done),
                .next_fittest = fittest_.view(next).member_states,
                .next_feasible = population_view(next).member_states,
                .chosen = chosen,
                .units = units_.data(),
                .penalty = penalty_};
    }

    double penalty_;
    Buffer<knapsack::Unit> units_;
    PopulationStorage<double, Device> fittest_;
    typename Device::template Teams<Penalise> penalise_;
};

/// The kernel that repairs does not end on NVIDIA's OpenCL driver. The cause is unknown.
void refuse_nvidias_opencl(const Backend& backend) {
    if (backend.kind() != BackendKind::opencl ||
        static_cast<const cuda::Backend&>(backend).gpu().architecture == 0)
        return;
    throw KeyError("compute.backend",
                   "binary-pso with repair does not run on NVIDIA's OpenCL driver; set "
                   "compute.backend=cuda, or algorithm.constraints=penalty");
}

std::unique_ptr<Archipelago> make(Backend& backend, const IslandSetup& setup) {
    if (repairs(setup.parameters)) refuse_nvidias_opencl(backend);
    return on_device(backend, [&]<class Device>(Device& device) -> std::unique_ptr<Archipelago> {
        if (repairs(setup.parameters)) return std::make_unique<RepairingSwarm<Device>>(device, setup);
        return std::make_unique<PenalisedSwarm<Device>>(device, setup);
    });
}

}  // namespace

Algorithm algorithm() {
    return {.name = "binary-pso",
            .suits = "binary swarm with repair and tabu search: knapsacks; 8 to 128 islands of 32",
            .least_population = 1,
            .keys = keys(),
            .resolve = resolve,
            .make = make,
            .only_for = "problem.knapsack",
            .size_keys = "algorithm.population, islands.count or algorithm.core",
            .takes_slices = false};
}

}  // namespace rookery::binary_pso
