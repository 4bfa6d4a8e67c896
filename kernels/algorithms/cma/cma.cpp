#include "kernels/algorithms/cma/cma.hpp"

#include "kernels/algorithms/cma/options.hpp"
#include "kernels/algorithms/cma/resident.hpp"
#include "kernels/algorithms/cma/sorting.hpp"
#include "kernels/islands/population.hpp"
#include "kernels/islands/stage_clock.hpp"

namespace rookery::cma {
namespace {

using rookery::constants_of;

Constants<IslandSizes> constants_of(const IslandSizes& shape) {
    return Constants<IslandSizes>()
        .fix(ROOKERY_FIELD(dimensions), shape.dimensions)
        .fix(ROOKERY_FIELD(pitch), shape.pitch)
        .fix(ROOKERY_FIELD(memory), shape.memory)
        .fix(ROOKERY_FIELD(capacity), shape.capacity);
}

template <class Real, class Device>
class Strategies final : public Population<Real, Device> {
    using Base = Population<Real, Device>;
    using Base::backend, Base::problem_view, Base::layout, Base::random_key, Base::population_view;

    static constexpr bool on_cpu = same_type<Device, cpu::Backend>;
    static constexpr int width = strip_width<Real>(on_cpu);

    template <class Step>
    using Teams = typename Device::template Teams<Step>;
    template <class Stage>
    using Launcher = Teams<RunStage<Stage, Real>>;

  public:
    ROOKERY_RARE_FN Strategies(Device& device, const IslandSetup& setup)
        : Base(device, setup),
          problem_(*setup.problem),
          all_islands_(setup.all_islands),
          staggered_(setup.parameters.integer("algorithm.staggered")),
          may_be_reseeded_(setup.parameters.integer("islands.restart") > 0),
          largest_size_(setup.parameters.integer("algorithm.largest_population")),
          first_sigma_(setup.parameters.number("algorithm.sigma")),
          first_growth_(setup.parameters.find<Index>("algorithm.first_growth").value_or(2)),
          small_share_(setup.parameters.find<double>("algorithm.small_share").value_or(1)),
          shape_{layout().dimensions, pitch(), setup.parameters.integer("algorithm.memory"),
                 round_up(largest_size_, 4)},
          host_rates_(rates_by_size(shape_.dimensions, shape_.is_full(), largest_size_)),
          host_runs_(static_cast<std::size_t>(layout().islands)),
          clock_(device, setup.time_stages),
          rates_(device, host_rates_),
          runs_(device, layout().islands),
          vectors_(device, layout().islands * Index(Saved::count) * shape_.pitch),
          matrices_(device, layout().islands * shape_.matrix_rows() * shape_.pitch),
          work_(device, layout().islands * shape_.work_bytes<Real>()),
          begin_(device, constants<Begin<Real>>(), {}),
          draw_(launcher<DrawNormals<width>>(bundle_size * width)),
          shape_steps_(launcher<ShapeSteps<width>>(bundle_size * shape_.dimensions)),
          score_(device, constants<ScoreSamples<Real>>(), samples_problem_view(), setup.problem->objective),
          rank_(launcher<RankSamples>(shape_.dimensions)),
          weigh_(launcher<WeighSamples>(shape_.dimensions)),
          sum_(launcher<SumStepChunks<width>>(bundle_size * width)),
          adapt_(launcher<AdaptMatrix<width>>(bundle_size)),
          move_mean_(launcher<MoveMean>(shape_.dimensions)) {
        if (setup.migrants > 0) inject_.emplace(device, constants<Inject<Real>>(), TeamNeeds{});
        if (!setup.time_stages)
            resident_ = ResidentKernel<Real>::fit(device, mover({}), constants<ScoreSamples<Real>>(),
                                                  setup.problem->objective);
    }

    void advance(Range iterations) override {
        origin_ = random_key(iterations.first - generations_);
        generations_ += iterations.count;
        const Range all{0, layout().islands};
        if (form() == Form::batch && !clock_.is_wanted())
            return backend().by_islands(layout(), [&](Range some) { catch_up(some, largest_size_); });
        if (on_cpu && !clock_.is_wanted()) {
            // A thread takes a small island alone, and all threads share each large one.
            constexpr Index most_for_a_thread = 4 * cpu::Backend::work_for_a_thread;
            backend().by_islands(layout(),
                                 [&](Range some) { catch_up(some, most_for_a_thread / shape_.dimensions); });
            for (Index island = 0; island < all.count; ++island) catch_up({island, 1}, largest_size_);
            return;
        }
        if (resident_) {
            const LaunchScope scope = unfinished(all, largest_size_);
            if (resident_->pays_for(scope)) (*resident_)(mover(scope));
        }
        catch_up(all, largest_size_);
    }

    ArchipelagoStatus status() override {
        ArchipelagoStatus summary = Base::status();
        for (const RunState<Real>& run : read_runs({0, layout().islands})) {
            summary.evaluations += run.evaluations;
            summary.next_evaluations += size_of(run, largest_size_);
        }
        // The solver may yet restart islands, and their first generations may be larger than their last.
        if (may_be_reseeded_) summary.next_evaluations += first_sizes();
        return summary;
    }

    Index evaluations_per_iteration() const override { return largest_size_; }
    StageSeconds stage_seconds() const override { return clock_.seconds(); }

    void immigrate(bool same_for_all, Index except_island) override {
        Base::immigrate(same_for_all, except_island);
        if (inject_) (*inject_)({problem_view(), arrays()}, {0, layout().islands});
    }

    ROOKERY_RARE_FN std::vector<StateArray> state() override {
        std::vector<StateArray> saved = Base::state();
        Real* row = vectors_.data();
        for (const char* name : {"mean", "unit", "scale", "sigma_path", "shape_path", "injection"}) {
            saved.push_back(rows_of(name, row, 1, Index(Saved::count) * shape_.pitch));
            row += shape_.pitch;
        }
        saved.push_back(rows_of("matrix", matrices_.data(), shape_.matrix_rows(), shape_.pitch));
        each_saved_number(*runs_.data(), [&](const char* name, auto& number) {
            saved.push_back(StateArray::numbers(name, &number, 1));
            saved.back().pitch = sizeof(RunState<Real>);
        });
        return saved;
    }

  private:
    void start_afresh(Index iteration, Range islands) override {
        // In a mix, there may be more starts than these islands hold.
        const Index starts = least(problem_.starts.rows, all_islands_ * layout().population);
        begin_({problem_view(), arrays(), random_key(iteration), Base::chosen(), staggered_,
                iteration == 0 ? starts : 0, all_islands_},
               islands);
    }

    /// Advances those of the islands that have at most so many samples, until they are level with the run.
    void catch_up(Range islands, Index most_size) {
        for (LaunchScope scope; (scope = unfinished(islands, most_size)).islands.count > 0;) {
            // To read the islands' sizes costs a CPU nothing, but makes a GPU wait.
            for (Index left = on_cpu ? 1 : scope.most_left; left > 0; --left) launch_generation(scope);
        }
    }

    /// Waits, and returns the least scope that holds the islands that are behind the run and have at most so
    /// many samples.
    LaunchScope unfinished(Range islands, Index most_size) {
        LaunchScope scope{{}, 0, generations_, 0, origin_};
        const auto runs = read_runs(islands);
        for (Index island = islands.first; island < islands.end(); ++island) {
            const RunState<Real>& run = runs[static_cast<std::size_t>(island - islands.first)];
            const Index size = size_of(run, largest_size_);
            if (run.generations == generations_ || size > most_size) continue;
            if (scope.islands.count == 0) scope.islands.first = island;
            scope.islands.count = island + 1 - scope.islands.first;
            scope.most_size = greatest(scope.most_size, size);
            scope.most_left = greatest(scope.most_left, generations_ - run.generations);
        }
        return scope;
    }

    std::span<const RunState<Real>> read_runs(Range islands) {
        RunState<Real>* copy = host_runs_.data() + islands.first;
        backend().download(Strided::of(runs_.data() + islands.first, islands.count), copy);
        return {copy, static_cast<std::size_t>(islands.count)};
    }

    void launch_generation(const LaunchScope& scope) {
        const ScoreSamples<Real> samples = mover(scope);
        timed("normals", [&] { launch<DrawNormals<width>>(draw_, samples); });
        timed("steps", [&] { launch<ShapeSteps<width>>(shape_steps_, samples); });
        timed("scores", [&] {
            score_(samples, {samples.first_member(), scope.islands.count * scope.most_size});
        });
        timed("ranks", [&] {
            if constexpr (on_cpu) sort_generations(samples, false);
            launch<RankSamples>(rank_, samples);
            if constexpr (on_cpu) sort_generations(samples, true);
            launch<WeighSamples>(weigh_, samples);
        });
        timed("matrix", [&] {
            launch<SumStepChunks<width>>(sum_, samples);
            launch<AdaptMatrix<width>>(adapt_, samples);
        });
        timed("mean", [&] { launch<MoveMean>(move_mean_, samples); });
    }

    [[gnu::noinline]] void timed(const char* stage, const std::function<void()>& work) {
        clock_.run(stage, work);
    }

    template <class Stage>
    void launch(const Launcher<Stage>& teams, const ScoreSamples<Real>& samples) const {
        const Index items = Stage::items(shape_, samples.scope.most_size);
        teams({samples.problem, samples.arrays, samples.scope, items},
              {0, samples.scope.islands.count * items});
    }

    static void sort_generations(const ScoreSamples<Real>& samples, bool penalised) {
        const LaunchScope& scope = samples.scope;
        for (Index i = scope.islands.first; i < scope.islands.end(); ++i) {
            const Island<Real> island = samples.arrays.island(samples.problem, i, scope.origin);
            if (scope.includes(island)) sort_generation(island, penalised);
        }
    }

    IslandArrays<Real> arrays() const {
        return {{largest_size_, first_sigma_, rates_.data(), Base::start_box(), first_growth_, small_share_},
                shape_,
                runs_.data(),
                vectors_.data(),
                matrices_.data(),
                work_.data(),
                population_view()};
    }

    ScoreSamples<Real> mover(const LaunchScope& scope) const {
        return {{}, problem_view(), random_key(0), arrays(), scope, Base::unscored()};
    }

    /// The evaluator sizes its buffers by this.
    ProblemView<Real> samples_problem_view() const {
        ProblemView<Real> view = problem_view();
        view.layout.population = shape_.capacity;
        return view;
    }

    template <class Step>
    ROOKERY_RARE_FN Constants<Step> constants() const {
        return Constants<Step>()
            .fix(ROOKERY_FIELD(problem), constants_of(problem_view()))
            .fix(ROOKERY_FIELD(arrays.shape), constants_of(shape_));
    }

    /// `cost` is that of an item, in coordinates moved.
    template <class Stage>
    ROOKERY_RARE_FN Launcher<Stage> launcher(Index cost) const {
        return {backend(), constants<RunStage<Stage, Real>>(), {.cost = cost}};
    }

    /// On a GPU an odd number of packs puts neighbouring rows in different banks of shared memory.
    Index pitch() const { return (divide_up(layout().dimensions, width) | (on_cpu ? 0 : 1)) * width; }

    Form form() const { return problem_.objective.traits.form; }

    Index first_sizes() const {
        Index sum = 0;
        for (Index i = 0; i < layout().islands; ++i)
            sum += first_size(layout().first_island + i, staggered_, layout().population, largest_size_);
        return sum;
    }

    StateArray rows_of(const char* name, Real* first, Index on_each, Index pitch) const {
        StateArray array = Base::rows_named(name, first);
        array.rows_per_island = on_each;
        array.pitch = pitch * Index{sizeof(Real)};
        return array;
    }

    const Problem& problem_;
    Index all_islands_;
    Index staggered_;
    bool may_be_reseeded_;
    Index largest_size_;
    double first_sigma_;
    Index first_growth_;
    double small_share_;
    IslandSizes shape_;
    Index generations_ = 0;  ///< It counts from the construction of the islands.
    RandomKey origin_{};
    std::vector<Rates> host_rates_;
    std::vector<RunState<Real>> host_runs_;
    StageClock clock_;
    Buffer<Rates> rates_;
    Buffer<RunState<Real>> runs_;
    Buffer<Real> vectors_;
    Buffer<Real> matrices_;
    Buffer<Byte> work_;
    Teams<Begin<Real>> begin_;
    Launcher<DrawNormals<width>> draw_;
    Launcher<ShapeSteps<width>> shape_steps_;
    typename Device::template Evaluator<ScoreSamples<Real>> score_;
    Launcher<RankSamples> rank_;
    Launcher<WeighSamples> weigh_;
    Launcher<SumStepChunks<width>> sum_;
    Launcher<AdaptMatrix<width>> adapt_;
    Launcher<MoveMean> move_mean_;
    std::optional<Teams<Inject<Real>>> inject_;
    std::optional<ResidentKernel<Real>> resident_;
};

}  // namespace

Algorithm algorithm() {
    return {.name = "cma",
            .suits =
                "CMA-ES with restarts: coupled and badly scaled problems, in few evaluations; 8 islands of "
                "different sizes",
            .least_population = 4,
            .keys = keys(),
            .resolve = resolve,
            .make = instantiate<Strategies>,
            .size_keys = "algorithm.largest_population, algorithm.population or islands.count",
            .takes_slices = false,
            .stages = {"normals", "steps", "scores", "ranks", "matrix", "mean"},
            .host_population = 0};
}

}  // namespace rookery::cma
