#include "kernels/algorithms/decomposition/decomposition.hpp"

#include "kernels/algorithms/decomposition/context_scorer.hpp"
#include "kernels/algorithms/decomposition/effort.hpp"
#include "kernels/algorithms/decomposition/group_search.hpp"
#include "kernels/algorithms/decomposition/partition.hpp"
#include "kernels/islands/population.hpp"
#include "kernels/islands/saved_fields.hpp"

namespace rookery::decomposition {
namespace {

/// A run of CMA-ES with larger generations would take at least a million evaluations.
constexpr Index most_samples_of_a_group = 2048;

/// Returns a bound on the numbers in all groups' vectors and matrices, however the coordinates are grouped.
Index most_group_state(Index dimensions) {
    const Index rows = Index(cma::Saved::count) + least(dimensions, cma::most_full_dimensions);
    // It is whole rows, so that every island's state is aligned.
    return round_up((rows + group_padding * Index(cma::Saved::count)) * dimensions + rows * group_padding,
                    group_padding);
}

/// The host decides what each iteration scores, from state that lies in memory which it can reach. The
/// islands take their iterations one after the other, and share the buffers that last for only one.
template <class Real, class Device>
class Decompositions final : public Population<Real, Device> {
    using Base = Population<Real, Device>;
    using Base::backend, Base::problem_view, Base::layout, Base::random_key, Base::population_view;
    using Context = typename KeepBest<Real>::Context;

  public:
    ROOKERY_RARE_FN Decompositions(Device& device, const IslandSetup& setup)
        : Base(device, setup),
          batch_(setup.parameters.integer("algorithm.batch")),
          limits_{setup.parameters.number("algorithm.sigma"), least(batch_ - 1, most_samples_of_a_group)},
          needs_groups_(setup.parameters.find<bool>("algorithm.needs_groups").value_or(false)),
          most_groups_(layout().dimensions / 2 + 1),
          state_size_(most_group_state(layout().dimensions)),
          passes_(device, layout().islands, Placement::host),
          links_(device, layout().islands * layout().dimensions, Placement::host),
          groups_(device, layout().islands * most_groups_, Placement::host),
          columns_(device, layout().islands * layout().dimensions, Placement::host),
          contexts_(device, layout().islands * layout().stride),
          group_state_(device, layout().islands * state_size_),
          slot_of_(device, layout().stride),
          column_of_(device, layout().dimensions),
          boxes_(device, 4 * layout().dimensions),
          scales_(device, setup.problem->is_scaled() ? layout().dimensions : 0),
          moved_(device, layout().stride),
          jobs_(device, most_groups_),
          work_(device, work_bytes()),
          report_(device, 1),
          choose_moves_(device, {}),
          gather_(device, {}),
          score_(device, setup, problem_view(), batch_),
          keep_best_(device, {}, {}),
          search_(device) {}

    void advance(Range iterations) override {
        for (Index island = 0; island < layout().islands; ++island) {
            for (Index iteration = iterations.first; iteration < iterations.end() && !has_given_up(island);
                 ++iteration)
                is_probing(island) ? probe(island) : search(island, iteration);
        }
    }

    ArchipelagoStatus status() override {
        ArchipelagoStatus summary = Base::status();
        summary.evaluations += evaluations_;
        for (Index island = 0; IslandReport & report : summary.islands) {
            summary.next_evaluations += next_evaluations(island);
            report.converged = has_given_up(island++);
        }
        return summary;
    }

    Index evaluations_per_iteration() const override { return batch_; }

    /// The run's first island speaks for all, so that the answer does not depend on the ranks.
    std::string structure() const override {
        return layout().first_island == 0 && !groups(0).empty() ? describe_components(links(0)) : "";
    }

    ROOKERY_RARE_FN std::vector<StateArray> state() override {
        std::vector<StateArray> saved = Base::state();
        saved.push_back(Base::rows_named("context", contexts_.data()));
        saved.back().rows_per_island = 1;
        saved.push_back(StateArray::numbers("columns", columns_.data(), layout().dimensions));
        saved.push_back(StateArray::rows("distributions", group_state_.data(), 1, state_size_));
        add_saved_fields(saved, "pass/", passes_.data(), 1);
        add_saved_fields(saved, "link/", links_.data(), layout().dimensions);
        add_saved_fields(saved, "group/", groups_.data(), most_groups_);
        return saved;
    }

  private:
    ROOKERY_RARE_FN void start_afresh(Index /*iteration*/, Range islands) override {
        const std::vector<Byte> chosen = backend().read(Base::chosen(), layout().islands);
        for (Index island = islands.first; island < islands.end(); ++island) {
            if (chosen[static_cast<std::size_t>(island)] == 0) continue;
            Linkage::forget(links(island));
            std::fill_n(groups_.data() + island * most_groups_, most_groups_, Group<Real>{});
            begin_probing(island);
        }
    }

    void begin_probing(Index island) {
        keep_best(island, 0, Context::replace);
        Linkage::begin(passes_.data()[island]);
    }

    ROOKERY_RARE_FN void probe(Index island) {
        Pass& pass = passes_.data()[island];
        Linkage linkage(pass, links(island));
        arrange(linkage.columns());
        choose_moves_(
            {problem_view().bounds, Base::start_box(), random_key(pass.number),
             (layout().first_island + island) * layout().dimensions, context(island), moved_.data()},
            {0, layout().dimensions});
        std::vector<Candidate<Real>> candidates;
        for (const Probe& one : linkage.probes(batch_))
            candidates.push_back({one.slots, one.more_slots, moved_.data()});
        score(island, candidates, Context::keep);

        std::vector<double> values;
        for (const Score<Real>& one : backend().read(score_.scores(), std::ssize(candidates)))
            values.push_back(one.value);
        linkage.take(values, math::epsilon<Real>);
        if (is_probing(island)) return;
        regroup(island);
        choose_groups(groups(island), room());
    }

    ROOKERY_RARE_FN void regroup(Index island) {
        const std::span<Group<Real>> present = groups(island);
        Real* state = group_state_.data() + island * state_size_;
        Partition<Real> after = repartitioned<Real>({{columns(island).begin(), columns(island).end()},
                                                     {present.begin(), present.end()},
                                                     backend().read(state, state_size_)},
                                                    links(island), limits_);
        ROOKERY_ASSERT(std::ssize(after.state) <= state_size_ && std::ssize(after.groups) <= most_groups_);
        after.groups.resize(static_cast<std::size_t>(most_groups_));
        after.state.resize(static_cast<std::size_t>(state_size_));
        std::ranges::copy(after.columns, columns(island).begin());
        std::ranges::copy(after.groups, present.data());
        backend().write(after.state, state);
    }

    void search(Index island, Index iteration) {
        arrange(columns(island));
        const std::span<Group<Real>> all = groups(island);
        const Generation<Real> generation{jobs_.data(),          by_slot(),       scales_.size() > 0,
                                          random_key(iteration), context(island), report_.data()};
        std::vector<Job<Real>> jobs = jobs_of(island);
        backend().write(jobs, jobs_.data());
        search_.make_samples(generation, jobs);
        std::vector<Candidate<Real>> candidates(1);
        for (Job<Real>& job : jobs) {
            generation.with_island(job, [&](const cma::Island<Real>& own) {
                for (Index k = 0; k < own.size(); ++k)
                    candidates.push_back(
                        {{job.first_slot, job.shape.dimensions}, {}, own.point(k), own.scores() + k});
            });
        }
        score(island, candidates, Context::keep_unless_worse);
        search_.learn(generation, jobs);

        const Score<Real> context_score = backend().read(report_.data(), 1).front().score;
        jobs = backend().read(jobs_.data(), std::ssize(jobs));
        for (auto job = jobs.begin(); Group<Real> & group : all) {
            if (group.is_chosen == 0) continue;
            follow_generation(group, *job, context_score, limits_,
                              generation.random_key.block(Purpose::decomposition_restart, job->number));
            ++job;
        }
        // Interactions that the rounding of a large value has hidden may show once it has fallen.
        constexpr double fall = 1e-3;
        if (all.size() > 1 &&
            math::fabs(double{context_score.value}) < fall * math::fabs(passes_.data()[island].base_value))
            return begin_probing(island);
        choose_groups(all, room());
    }

    std::vector<Job<Real>> jobs_of(Index island) const {
        std::vector<Job<Real>> jobs;
        Real* state = group_state_.data() + island * state_size_;
        Byte* work = work_.data();
        for (Index number = (layout().first_island + island) * most_groups_;
             const Group<Real>& group : groups(island)) {
            if (group.is_chosen != 0) {
                const cma::IslandSizes shape = group.shape();
                Job<Real>& job = jobs.emplace_back(Job<Real>{
                    group.run, cma::rates_for(shape.dimensions, shape.is_full(), group.run.size), shape,
                    number, group.slots.first, Start(group.start), state, reinterpret_cast<Real*>(work), 0});
                job.run.generations = 0;
                job.run.last_outside = 0;
                work += shape.work_bytes<Real>();
            }
            state += group.state_size();
            ++number;
        }
        return jobs;
    }

    void score(Index island, const std::vector<Candidate<Real>>& candidates, Context rule) {
        score_(problem_view(), candidates, context(island), slot_of_.data(), Base::unscored() + island);
        evaluations_ += std::ssize(candidates);
        keep_best(island, std::ssize(candidates), rule);
    }

    void keep_best(Index island, Index candidates, Context rule) const {
        keep_best_({population_view(),
                    layout().population,
                    layout().dimensions,
                    score_.candidates(),
                    slot_of_.data(),
                    score_.scores(),
                    {0, candidates},
                    context(island),
                    rule,
                    report_.data()},
                   {island, 1});
    }

    /// Gives the back end the order of the slots, unless it has that order already.
    void arrange(std::span<const Index> order) {
        if (std::ranges::equal(order, arranged_)) return;
        arranged_.assign(order.begin(), order.end());
        std::vector<int> slot_of(static_cast<std::size_t>(layout().stride), -1);
        for (int slot = 0; const Index column : order) slot_of[static_cast<std::size_t>(column)] = slot++;
        backend().write(slot_of, slot_of_.data());
        backend().write(arranged_, column_of_.data());
        gather_({problem_view(), Base::start_box(), by_slot()}, {0, layout().dimensions});
    }

    Index next_evaluations(Index island) const {
        if (is_probing(island))
            return std::ssize(Linkage(passes_.data()[island], links(island)).probes(batch_));
        Index count = 1;
        for (const Group<Real>& group : groups(island)) count += group.is_chosen * group.run.size;
        return count;
    }

    /// There is room for the largest generation with a full matrix, and for that of all coordinates beside
    /// it.
    Index work_bytes() const {
        Group<Real> largest =
            new_group<Real>({0, least(layout().dimensions, cma::most_full_dimensions)}, limits_);
        largest.run.size = batch_;
        return largest.shape().template work_bytes<Real>() +
               new_group<Real>({0, layout().dimensions}, limits_).shape().template work_bytes<Real>();
    }

    bool has_given_up(Index island) const {
        const Group<Real>& first = groups_.data()[island * most_groups_];
        return needs_groups_ && first.slots.count == layout().dimensions && !first.shape().is_full();
    }

    Room room() const { return {batch_ - 1, work_.size()}; }
    bool is_probing(Index island) const { return passes_.data()[island].phase != Pass::finished; }
    Real* context(Index island) const { return contexts_.data() + island * layout().stride; }

    template <class T>
    std::span<T> by_coordinate(const Buffer<T>& buffer, Index island) const {
        return {buffer.data() + island * layout().dimensions, static_cast<std::size_t>(layout().dimensions)};
    }
    std::span<Link> links(Index island) const { return by_coordinate(links_, island); }
    std::span<Index> columns(Index island) const { return by_coordinate(columns_, island); }

    std::span<Group<Real>> groups(Index island) const {
        Group<Real>* first = groups_.data() + island * most_groups_;
        return {first, std::find_if(first, first + most_groups_,
                                    [](const Group<Real>& group) { return group.slots.count == 0; })};
    }

    BySlot<Real> by_slot() const {
        const auto side = [&](Index which) { return boxes_.data() + which * layout().dimensions; };
        return {column_of_.data(), side(0), side(1), side(2), side(3), scales_.data()};
    }

    Index batch_;
    RunLimits limits_;
    bool needs_groups_;
    Index most_groups_;
    Index state_size_;
    Index evaluations_ = 0;
    std::vector<Index> arranged_;

    // These are saved.
    Buffer<Pass> passes_;
    Buffer<Link> links_;
    Buffer<Group<Real>> groups_;  ///< Those that an island does not use have no slots.
    Buffer<Index> columns_;
    Buffer<Real> contexts_;
    Buffer<Real> group_state_;

    // These last for one iteration of one island.
    Buffer<int> slot_of_;
    Buffer<Index> column_of_;
    Buffer<Real> boxes_;
    Buffer<Scale<Real>> scales_;
    Buffer<Real> moved_;
    Buffer<Job<Real>> jobs_;
    Buffer<Byte> work_;
    Buffer<ContextReport<Real>> report_;

    typename Device::template Each<ChooseMoves<Real>> choose_moves_;
    typename Device::template Each<GatherBySlot<Real>> gather_;
    ContextScorer<Real, Device> score_;
    typename Device::template Teams<KeepBest<Real>> keep_best_;
    GroupSearch<Real, Device> search_;
};

void resolve(const Problem& problem, Parameters& parameters) {
    constexpr Index usual_coordinates = Index{1} << 25;
    parameters.set_default("algorithm.population", Index{1});
    parameters.set_default("algorithm.batch",
                           std::clamp<Index>(usual_coordinates / problem.dimensions, 256, 4096));
    parameters.set_default("islands.count", Index{1});
    parameters.set_default("islands.interval", Index{20});
    parameters.set_default("islands.topology", "none");
}

}  // namespace

Algorithm algorithm() {
    return {
        .name = "decomposition",
        .suits =
            "learns which coordinates interact, and gives each group its own CMA-ES: black boxes of hundreds "
            "of dimensions or more; one island",
        .least_population = 1,
        .keys =
            {{"algorithm.batch",
              KeyType::integer,
              "the most points in an iteration (4096; fewer past 8192 dimensions)",
              {},
              16,
              cma::most_samples},
             {"algorithm.needs_groups", KeyType::flag,
              "whether an island ends, as converged, if it finds that all of more than 300 coordinates hang "
              "together (false; true under auto)"},
             {"algorithm.sigma", KeyType::number,
              "a group's first standard deviation, as a share of the start box's width", 0.2, 1e-15, 1}},
        .resolve = resolve,
        .make = instantiate<Decompositions>,
        .size_keys = "algorithm.batch, islands.count or problem.dimensions",
        .takes_slices = false,
        .host_population = 1,
        .has_uneven_iterations = true,
        .takes_replicas = true};
}

}  // namespace rookery::decomposition
