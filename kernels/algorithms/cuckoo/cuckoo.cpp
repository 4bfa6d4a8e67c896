#include "kernels/algorithms/cuckoo/cuckoo.hpp"

#include "kernels/algorithms/cuckoo/eggs.hpp"
#include "kernels/algorithms/cuckoo/goal.hpp"
#include "kernels/algorithms/cuckoo/k_means.hpp"
#include "kernels/algorithms/cuckoo/options.hpp"
#include "kernels/islands/population.hpp"
#include "kernels/islands/stage_clock.hpp"

namespace rookery::cuckoo {
namespace {

template <class Real, class Device>
class CuckooIslands final : public Population<Real, Device> {
    using Base = Population<Real, Device>;
    using Base::backend, Base::problem_view, Base::layout, Base::random_key, Base::population_view;

  public:
    CuckooIslands(Device& device, const IslandSetup& setup)
        : Base(device, setup),
          options_(options_of(setup)),
          slots_(layout().population * options_.most_eggs),
          buckets_in_island_(power_of_two_above(2 * slots_)),
          clock_(device, setup.time_stages),
          states_(device, layout().islands),
          spreads_(device, layout().islands * layout().stride),
          counts_(device, layout().members()),
          plans_(device, layout().islands * slots_),
          buckets_(device, layout().islands * buckets_in_island_),
          eggs_(device, plans_.size() * layout().stride),
          pool_(device, layout().members() + plans_.size()),
          ranking_(device, pool_.size()),
          initialise_(device, {}),
          count_eggs_(device,
                      Constants<CountEggs<Real>>().fix(ROOKERY_FIELD(laying.habitat), habitat_constants())),
          scan_(device, layout().population),
          plan_eggs_(device, Constants<PlanEggs<Real>>().fix(ROOKERY_FIELD(lay), lay_constants())),
          lay_(device, lay_constants(), egg_problem_view(), setup.problem->objective),
          sort_(device, layout().islands, layout().population + slots_, layout().population),
          k_means_(device, layout(), setup.problem->stored_side(setup.problem->lower, -1),
                   setup.problem->stored_side(setup.problem->upper, +1), options_.clusters),
          choose_goal_(device, k_means_.template constants<ChooseGoal<Real>>(),
                       {.cost = layout().population}),
          move_to_goal_(device,
                        Constants<MoveToGoal<Real>>()
                            .fix(ROOKERY_FIELD(habitat), habitat_constants())
                            .fix(ROOKERY_FIELD(problem), constants_of(problem_view())),
                        problem_view(), setup.problem->objective) {}

    void advance(Range iterations) override {
        const auto iterate_on = [&](Range islands) {
            for (Index done = 0; done < iterations.count; ++done) iterate(iterations.first, done, islands);
        };
        clock_.is_wanted() ? iterate_on({0, layout().islands}) : backend().by_islands(layout(), iterate_on);
        Base::count_iterations(iterations.count);
    }

    ArchipelagoStatus status() override {
        ArchipelagoStatus summary = Base::status();
        std::vector<IslandState<Real>> states(summary.islands.size());
        backend().download(states_.whole(), states.data());
        for (std::size_t island = 0; island < states.size(); ++island) {
            summary.evaluations += static_cast<Index>(states[island].scored_eggs);
            summary.islands[island].converged = states[island].converged != 0;
            const Index cuckoos = least(states[island].size + options_.migrants, layout().population);
            const Index eggs = cuckoos * options_.most_eggs;
            summary.next_evaluations += eggs + least(cuckoos + eggs, layout().population);
        }
        return summary;
    }

    Index evaluations_per_iteration() const override { return layout().population + slots_; }
    StageSeconds stage_seconds() const override { return clock_.seconds(); }

    std::vector<StateArray> state() override {
        std::vector<StateArray> arrays = Base::state();
        arrays.push_back(Base::rows_named("spread", spreads_.data()));
        arrays.back().rows_per_island = 1;
        arrays.push_back(StateArray::numbers("size", states_.data(), &IslandState<Real>::size, 1));
        arrays.push_back(StateArray::numbers("gain", states_.data(), &IslandState<Real>::gain, 1));
        arrays.push_back(StateArray::numbers("converged", states_.data(), &IslandState<Real>::converged, 1));
        return arrays;
    }

  private:
    bool adapts() const { return options_.alpha == 0; }

    void start_afresh(Index /*iteration*/, Range islands) override {
        // A uniform draw has the variance 1/12.
        const auto spread = static_cast<Real>(adapts() ? std::sqrt(1.0 / 12) : 1);
        initialise_(
            {habitat(0), Base::chosen(), options_.first_size, spreads_.data(), spread, Base::unscored()},
            items_of(islands, layout().population * layout().stride / pack_size<Real>));
    }

    /// Runs iteration first + done on the given islands.
    void iterate(Index first, Index done, Range islands) {
        const Habitat<Real> now = habitat(done);
        const RandomKey key = random_key(first + done);
        const Laying<Real> laying{now,
                                  options_.least_eggs,
                                  static_cast<Real>(options_.alpha),
                                  spreads_.data(),
                                  buckets_.data(),
                                  buckets_in_island_};
        const LayEggs<Real> lay{{}, egg_problem_view(), key, laying, plans_.data(), Base::unscored()};
        const Clustering<Real> clustering = k_means_.view(now);
        MemberState<Real>* next_states = population_view(done + 1).member_states;

        clock_.run("count", [&] {
            count_eggs_({laying, key, next_states}, layout().members_of(islands));
            scan_(counts_.data(), islands);
        });
        clock_.run("duplicates", [&] { plan_eggs_({lay}, items_of(islands, slots_)); });
        clock_.run("eggs", [&] { lay_(lay, items_of(islands, slots_)); });
        clock_.run("survival", [&] { sort_(pool_.data(), ranking_.data(), islands); });
        clock_.run("clusters", [&] {
            k_means_.run(now, problem_view().bounds, options_.rounds, adapts() ? spreads_.data() : nullptr,
                         islands);
        });
        clock_.run("goal", [&] {
            choose_goal_({clustering, static_cast<Real>(options_.tolerance), Base::unscored()}, islands);
        });
        clock_.run("migration", [&] {
            move_to_goal_({{},
                           problem_view(),
                           key,
                           now,
                           clustering.survivors,
                           static_cast<Real>(options_.motion),
                           next_states,
                           Base::unscored()},
                          layout().members_of(islands));
        });
    }

    Habitat<Real> habitat(Index done) const {
        return {layout(),     population_view(done), eggs_.data(),       states_.data(),       counts_.data(),
                pool_.data(), ranking_.data(),       options_.most_eggs, options_.killed_share};
    }

    ProblemView<Real> egg_problem_view() const {
        ProblemView<Real> of_eggs = problem_view();
        of_eggs.layout.population = slots_;
        return of_eggs;
    }

    Constants<Habitat<Real>> habitat_constants() const {
        return Constants<Habitat<Real>>()
            .fix(ROOKERY_FIELD(layout), constants_of(layout()))
            .fix(ROOKERY_FIELD(most_eggs), options_.most_eggs);
    }

    Constants<LayEggs<Real>> lay_constants() const {
        return Constants<LayEggs<Real>>()
            .fix(ROOKERY_FIELD(laying.habitat), habitat_constants())
            .fix(ROOKERY_FIELD(problem), constants_of(egg_problem_view()));
    }

    Options options_;
    Index slots_;
    Index buckets_in_island_;
    StageClock clock_;
    Buffer<IslandState<Real>> states_;
    Buffer<Real> spreads_;
    Buffer<Word64> counts_;
    Buffer<EggPlan<Real>> plans_;
    Buffer<Bucket> buckets_;
    Buffer<Real> eggs_;
    Buffer<SortKey> pool_;
    Buffer<SortKey> ranking_;
    typename Device::template Each<InitialiseIslands<Real>> initialise_;
    typename Device::template Each<CountEggs<Real>> count_eggs_;
    typename Device::Scan scan_;
    typename Device::template Each<PlanEggs<Real>> plan_eggs_;
    typename Device::template Evaluator<LayEggs<Real>> lay_;
    typename Device::Sort sort_;
    KMeans<Real, Device> k_means_;
    typename Device::template Teams<ChooseGoal<Real>> choose_goal_;
    typename Device::template Evaluator<MoveToGoal<Real>> move_to_goal_;
};

}  // namespace

Algorithm algorithm() {
    return {.name = "cuckoo",
            .suits =
                "Rajabioun's cuckoo optimization: smooth problems, and studies of the method; 8 islands of "
                "up to 20",
            .least_population = 2,
            .keys = keys(),
            .resolve = resolve,
            .make = instantiate<CuckooIslands>,
            .takes_slices = false,
            .stages = {"count", "duplicates", "eggs", "survival", "clusters", "goal", "migration"},
            .first_population = first_population};
}

}  // namespace rookery::cuckoo
