#include "kernels/algorithms/nsga/nsga.hpp"

#include "kernels/algorithms/nsga/movers.hpp"
#include "kernels/algorithms/nsga/selection.hpp"
#include "kernels/islands/candidate_counts.hpp"
#include "kernels/islands/given_starts.hpp"
#include "kernels/islands/instantiate.hpp"
#include "kernels/islands/migration.hpp"
#include "kernels/problem/problem_storage.hpp"

namespace rookery::nsga {
namespace {

template <class Real, class Device>
class FrontIslands final : public Archipelago {
  public:
    FrontIslands(Device& device, const IslandSetup& setup, Spread spread)
        : backend_(device),
          layout_(setup.layout<Real>()),
          options_(Options::of(setup.parameters)),
          shape_(shape_of(layout_, std::ssize(setup.problem->objectives))),
          random_key_{setup.seed, 0},
          all_islands_(setup.all_islands),
          given_count_(setup.problem->starts.rows),
          migrants_(setup.migrants),
          migrant_capacity_(migrant_capacity_for(setup, packs())),
          problem_(device, layout_, *setup.problem, 0),
          start_(device, layout_, *setup.problem, setup.problem->start_lower, setup.problem->start_upper),
          given_(declare_given_starts<Real>(device, layout_, *setup.problem)),
          signs_(device, shape_.objectives,
                 [&objectives = setup.problem->objectives](Index k) {
                     return static_cast<Real>(objectives[static_cast<std::size_t>(k)].signed_value(1));
                 }),
          members_(device, layout_.members() * shape_.columns,
                   [shape = shape_](Index cell) {
                       return cell % shape.columns == shape.violation ? math::infinity<Real>() : 0;
                   }),
          spare_(device, members_.size()),
          children_(device, members_.size()),
          migrant_rows_(device, (first_migrant_row + migrant_capacity_) * shape_.columns),
          counts_(device, layout_.islands),
          reports_(device, layout_.islands, Placement::host_visible),
          selection_(device, layout_, shape_.objectives, spread),
          seed_(device, mover_constants<FirstMembers<Real>>(), problem_.view(), setup.problem->objective),
          breed_(device, mover_constants<Breed<Real>>().fix(ROOKERY_FIELD(rules.adapts), options_.adapts),
                 problem_.view(), setup.problem->objective),
          fill_pool_(device, with_rows(selection_.storage.template constants<FillPool<Real>>())),
          copy_rows_(device, with_rows(Constants<CopyRows<Real>>())),
          report_(device, {}) {}

    void seed(Index iteration, std::span<const Byte> chosen) override {
        seed_members(iteration, chosen, layout_.population);
    }

    void score_starts(std::span<const Byte> chosen) override {
        seed_members(0, chosen, least(divide_up(given_count_, all_islands_), layout_.population));
    }

    void advance(Range iterations) override {
        backend_.by_islands(layout_, [&](Range islands) {
            Real* from = members_.data();
            Real* to = spare_.data();
            for (Index iteration = iterations.first; iteration < iterations.end(); ++iteration) {
                const RandomKey key{random_key_.seed, iteration};
                breed_({{}, problem_.view(), key, variation_rules(), from, new_rows(children_)},
                       layout_.members_of(islands));
                select({shape_, layout_.population, from, children_.data(), layout_.population}, islands, key,
                       to);
                std::swap(from, to);
            }
            if (from != members_.data()) take_spare(islands);
        });
        random_key_.iteration = iterations.end() - 1;
        counts_.add(iterations.count * layout_.members());
    }

    ArchipelagoStatus status() override {
        report_({members_and(nullptr, 0), counts_.unscored(), reports_.data()}, {0, layout_.islands});
        ArchipelagoStatus summary = counts_.status({reports_.data(), reports_.data() + reports_.size()});
        for (Index island = 1; island < layout_.islands; ++island) summary.offer_leader(island);
        return summary;
    }

    Index evaluations_per_iteration() const override { return layout_.population; }

    void emigrate(Range islands, Index migrants, Index first_row) override {
        copy_rows_({members_and(nullptr, 0), nullptr, migrants, islands.first, migrant_row(first_row)},
                   items_of(islands, migrants * packs()));
    }

    /// The migrants compete with the members as children do.
    void immigrate([[maybe_unused]] bool same_for_all, Index /*except_island*/) override {
        ROOKERY_ASSERT(!same_for_all);
        admit(migrant_row(first_migrant_row), migrants_, {0, layout_.islands});
    }

    Strided migrant_rows(Range which) const override {
        return {reinterpret_cast<std::byte*>(migrant_row(which.first)), row_bytes(), row_bytes(),
                which.count};
    }

    Index migrant_capacity() const override { return migrant_capacity_; }

    void read_positions(Range which, Range columns, double* out) override {
        const std::vector<Real> rows = backend_.read(migrant_row(which.first), which.count * shape_.columns);
        for (Index row = 0; row < which.count; ++row)
            report_position(rows, row, columns, out + row * columns.count);
    }

    LeadingMembers leading_members(Index on_each) override {
        const Index count = layout_.islands * on_each;
        std::vector<Real> rows(static_cast<std::size_t>(count * shape_.columns));
        backend_.download(
            {members_.bytes(), layout_.population * row_bytes(), on_each * row_bytes(), layout_.islands},
            rows.data());
        std::vector<double> scores;
        for (Index member = 0; member < count; ++member) {
            const Real* row = rows.data() + member * shape_.columns;
            scores.push_back(row[shape_.violation]);
            scores.insert(scores.end(), row + shape_.values(), row + shape_.values() + shape_.objectives);
        }
        return {std::move(scores), [this, rows = std::move(rows)](Index member, double* out) {
                    report_position(rows, member, {0, layout_.width}, out);
                }};
    }

    /// The run keeps a front, and so no position in the incumbent's row.
    StateArray incumbent_position() const override {
        return StateArray::rows("position", migrant_row(0), 1, 0);
    }

    std::vector<StateArray> state() override {
        const auto array = [&](const char* name, StateArray::Holds holds, Index first, Index columns) {
            return StateArray{name,
                              element_of<Real>,
                              holds,
                              layout_.population,
                              members_.bytes() + first * real_bytes,
                              row_bytes(),
                              columns};
        };
        using enum StateArray::Holds;
        return {array("position", coordinates, 0, 1), array("violation", number, shape_.violation, 1),
                array("variation", number, shape_.variation(), 1),
                array("values", list, shape_.values(), shape_.objectives)};
    }

  private:
    static constexpr Index real_bytes = sizeof(Real);

    static RowShape shape_of(const Layout& layout, Index objectives) {
        RowShape shape{layout.stride, objectives, 0};
        shape.columns = round_up(shape.values() + objectives, pack_size<Real>);
        return shape;
    }

    Index packs() const { return shape_.columns / pack_size<Real>; }
    Index row_bytes() const { return shape_.columns * real_bytes; }
    Real* migrant_row(Index row) const { return migrant_rows_.data() + row * shape_.columns; }

    Constants<RowShape> shape_constants() const {
        return Constants<RowShape>()
            .fix(ROOKERY_FIELD(violation), shape_.violation)
            .fix(ROOKERY_FIELD(objectives), shape_.objectives)
            .fix(ROOKERY_FIELD(columns), shape_.columns);
    }

    template <class Mover>
    Constants<Mover> mover_constants() const {
        return Constants<Mover>()
            .fix(ROOKERY_FIELD(problem), constants_of(problem_.view()))
            .fix(ROOKERY_FIELD(new_rows.shape), shape_constants());
    }

    template <class Step>
    Constants<Step> with_rows(Constants<Step> constants) const {
        return constants.fix(ROOKERY_FIELD(rows.shape), shape_constants())
            .fix(ROOKERY_FIELD(rows.population), layout_.population);
    }

    VariationRules<Real> variation_rules() const {
        return {options_.adapts, static_cast<Real>(options_.crossover),
                static_cast<Real>(1 / (options_.crossover_index + 1)), static_cast<Real>(options_.mutation),
                static_cast<Real>(1 / (options_.mutation_index + 1))};
    }

    NewRows<Real> new_rows(const Buffer<Real>& rows) const {
        return {shape_, rows.data(), signs_.data(), counts_.unscored()};
    }

    PoolRows<Real> members_and(const Real* newcomers, Index on_each) const {
        return {shape_, layout_.population, members_.data(), newcomers, on_each};
    }

    /// Seeds the first `size` members of each chosen island.
    void seed_members(Index iteration, std::span<const Byte> chosen, Index size) {
        const Range islands = counts_.choose(chosen, size);
        if (islands.count == 0) return;
        random_key_.iteration = iteration;
        seed_({{{},
                problem_.view(),
                random_key_,
                {members_.data(), shape_.columns, 0, nullptr},
                start_.view(),
                counts_.chosen(),
                size,
                given_.data(),
                iteration == 0 ? given_count_ : 0,
                all_islands_,
                nullptr},
               new_rows(members_)},
              layout_.members_of(islands));
        admit(nullptr, 0, islands);
    }

    /// Writes the survivors of the pools to `to`, in order.
    void select(const PoolRows<Real>& rows, Range islands, RandomKey key, Real* to) const {
        const Pool pool = selection_.storage.view();
        fill_pool_({pool, rows}, pool.places_of(islands));
        copy_rows_({rows, selection_.order(islands, key), layout_.population, 0, to},
                   items_of(islands, layout_.population * packs()));
    }

    void admit(const Real* newcomers, Index on_each, Range islands) {
        select(members_and(newcomers, on_each), islands, random_key_, spare_.data());
        take_spare(islands);
    }

    void take_spare(Range islands) const {
        const Range bytes = items_of(islands, layout_.population * row_bytes());
        backend_.copy(spare_.bytes() + bytes.first, members_.bytes() + bytes.first, bytes.count);
    }

    void report_position(const std::vector<Real>& rows, Index row, Range columns, double* out) const {
        for (Index column = columns.first; column < columns.end(); ++column)
            *out++ = problem_.reported(rows[static_cast<std::size_t>(row * shape_.columns + column)], column);
    }

    Device& backend_;
    Layout layout_;
    Options options_;
    RowShape shape_;
    RandomKey random_key_;  ///< Migration uses the key of the last iteration.
    Index all_islands_;
    Index given_count_;
    Index migrants_;
    Index migrant_capacity_;
    ProblemStorage<Real> problem_;
    BoxStorage<Real> start_;
    Buffer<Real> given_;
    Buffer<Real> signs_;
    Buffer<Real> members_;
    Buffer<Real> spare_;  ///< A selection reads one of these two, and writes the other.
    Buffer<Real> children_;
    Buffer<Real> migrant_rows_;
    CandidateCounts counts_;
    Buffer<IslandReport> reports_;
    Selection<Device> selection_;
    typename Device::template Evaluator<FirstMembers<Real>> seed_;
    typename Device::template Evaluator<Breed<Real>> breed_;
    typename Device::template Each<FillPool<Real>> fill_pool_;
    typename Device::template Each<CopyRows<Real>> copy_rows_;
    typename Device::template Each<ReportIsland<Real>> report_;
};

template <Spread How>
Algorithm algorithm(const char* name, const char* suits) {
    return {
        .name = name,
        .suits = suits,
        .least_population = 2,
        .keys = keys_of(How),
        .resolve = [](const Problem& problem, Parameters& parameters) { resolve(How, problem, parameters); },
        .make = [](Backend& backend,
                   const IslandSetup& setup) { return instantiate<FrontIslands>(backend, setup, How); },
        .takes_slices = false,
        .host_population = 40,
        .finds_fronts = true};
}

}  // namespace

Algorithm nsga2() {
    return algorithm<Spread::by_crowding>(
        "nsga2", "a front of two or three objectives, spread by crowding; 8 islands of 100");
}

Algorithm nsga3() {
    return algorithm<Spread::by_niches>(
        "nsga3", "a front of three or more objectives, spread along reference directions; 8 islands of 100");
}

}  // namespace rookery::nsga
