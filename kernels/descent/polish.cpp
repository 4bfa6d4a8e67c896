#include "kernels/descent/polish.hpp"

#include "kernels/descent/descents.hpp"
#include "kernels/descent/polish_steps.hpp"
#include "kernels/islands/leader_search.hpp"
#include "kernels/islands/population_storage.hpp"
#include "kernels/islands/saved_fields.hpp"
#include "kernels/problem/problem_storage.hpp"

namespace rookery::descent {
namespace {

template <class Real>
Layout one_for_each_island(const IslandSetup& setup) {
    Layout layout = setup.layout<Real>();
    layout.population = 1;
    return layout;
}

template <class Real, class Device>
class Polished final : public Archipelago {
  public:
    ROOKERY_RARE_FN Polished(Device& device, const IslandSetup& setup, std::unique_ptr<Archipelago> islands)
        : backend_(device),
          islands_(std::move(islands)),
          layout_(one_for_each_island<Real>(setup)),
          interval_(setup.interval),
          epoch_evaluations_(setup.parameters.integer("algorithm.population") *
                             least<Index>(interval_, 1 << 20)),
          problem_(device, layout_, *setup.problem, 0),
          polished_(device, layout_),
          descents_(device, *setup.problem, problem_.view(), usual_memory(*setup.problem)),
          states_(device, layout_.islands),
          flags_(device, layout_.islands),
          take_bests_(device, Constants<TakeBests<Real>>().fix(ROOKERY_FIELD(arrays), descents_.constants()),
                      {.cost = layout_.width}),
          send_polished_(device, {}, {.cost = layout_.width}),
          leader_search_(device, layout_.islands),
          reports_(static_cast<std::size_t>(layout_.islands)) {}

    void seed(Index iteration, std::span<const Byte> chosen) override {
        islands_->seed(iteration, chosen);
        backend_.upload(chosen.data(), flags_.whole());
        take_bests_(take_bests(0, true), {0, layout_.islands});
    }

    void score_starts(std::span<const Byte> chosen) override { islands_->score_starts(chosen); }

    void advance(Range iterations) override {
        if ((iterations.first - 1) % interval_ == 0) begin_descents();
        backend_.side_by_side(
            2, [&](Index task) { task == 0 ? islands_->advance(iterations) : descend(iterations.count); });
    }

    ArchipelagoStatus status() override {
        leader_search_.begin(polished_.view().member_states, 1);
        ArchipelagoStatus summary = islands_->status();
        descents_.add_work(summary);
        if (summary.next_evaluations > 0)
            summary.next_evaluations += layout_.islands * descents_.most_evaluations();
        std::ranges::copy(summary.islands, reports_.begin());
        const auto members = read(polished_.view().member_states);
        for (std::size_t k = 0; k < reports_.size(); ++k) {
            reports_[k].unpolished = reports_[k].best;
            const Score<double> polished = members[k].score.template as<double>();
            if (better(polished, reports_[k].best)) reports_[k].best = polished;
        }
        if (std::ranges::any_of(reports_, &IslandReport::converged)) await_last_polish();
        summary.islands = reports_;
        summary.offer_leader(leader_search_.leader());
        return summary;
    }

    Index evaluations_per_iteration() const override {
        return islands_->evaluations_per_iteration() + descents_.most_evaluations();
    }

    void emigrate(Range islands, Index migrants, Index first_row) override {
        islands_->emigrate(islands, migrants, first_row);
        send_polished_({polished_.view(), migrant_buffer(first_row), islands.first, migrants},
                       {0, islands.count});
    }

    ROOKERY_RARE_FN std::vector<StateArray> state() override {
        std::vector<StateArray> own = polished_.score_arrays("best");
        own.push_back({"best", element_of<Real>, StateArray::Holds::coordinates, 1,
                       reinterpret_cast<std::byte*>(polished_.view().rows),
                       layout_.stride * Index{sizeof(Real)}});
        add_saved_fields(own, "", states_.data(), 1);
        descents_.add_state(own);
        std::vector<StateArray> all = islands_->state();
        for (StateArray& array : own) {
            array.name = "polish/" + array.name;
            all.push_back(std::move(array));
        }
        return all;
    }

    StageSeconds stage_seconds() const override { return islands_->stage_seconds(); }
    std::string structure() const override { return islands_->structure(); }
    void immigrate(bool same_for_all, Index except_island) override {
        islands_->immigrate(same_for_all, except_island);
    }
    Strided migrant_rows(Range which) const override { return islands_->migrant_rows(which); }
    Index migrant_capacity() const override { return islands_->migrant_capacity(); }
    void read_positions(Range which, Range columns, double* out) override {
        islands_->read_positions(which, columns, out);
    }
    std::vector<double> member_positions() override { return islands_->member_positions(); }
    StateArray incumbent_position() const override { return islands_->incumbent_position(); }

  private:
    void descend(Index iterations) {
        const DescentArrays<Real> all = arrays();
        const std::vector<DescentState> descents = read(all.states);
        if (std::ranges::all_of(descents, [](const DescentState& one) { return one.phase == idle; })) return;
        backend_.by_islands(layout_, [&](Range some) {
            for (Index done = 0; done < iterations; ++done) descents_.iterate(all, some);
        });
    }

    void begin_descents() {
        std::vector<Byte> converged;
        for (const IslandReport& report : islands_->status().islands)
            converged.push_back(report.converged ? 1 : 0);
        backend_.upload(converged.data(), flags_.whole());
        for (Index first = 0; first < layout_.islands; first += migrant_capacity()) {
            const Range batch{first, least(migrant_capacity(), layout_.islands - first)};
            islands_->emigrate(batch, 1, first_migrant_row);
            take_bests_(take_bests(first, false), {0, batch.count});
        }
    }

    /// An island has not converged until its last best has been polished.
    void await_last_polish() {
        const auto descents = read(arrays().states);
        const auto states = read(states_.data());
        for (std::size_t k = 0; k < reports_.size(); ++k)
            reports_[k].converged &=
                descents[k].phase == idle && !better(reports_[k].unpolished, states[k].taken);
    }

    /// Waits, and returns a copy of something that each island has.
    template <class T>
    std::vector<T> read(T* first) const {
        return backend_.read(first, layout_.islands);
    }

    DescentArrays<Real> arrays() const { return descents_.arrays(problem_.view(), polished_.view()); }

    MigrantBuffer<Real> migrant_buffer(Index first_row) const {
        const Strided rows = migrant_rows({first_row, 1});
        return {reinterpret_cast<Real*>(rows.first), rows.pitch / pack_bytes};
    }

    TakeBests<Real> take_bests(Index first_island, bool resets) const {
        // A descent of some dozens of steps must be earned before the first one begins.
        const Index first_debt = TakeBests<Real>::thrift * 30 * descents_.most_evaluations();
        return {arrays(),           states_.data(), migrant_buffer(first_migrant_row), first_island,
                epoch_evaluations_, first_debt,     resets ? flags_.data() : nullptr,  flags_.data()};
    }

    Device& backend_;
    std::unique_ptr<Archipelago> islands_;
    Layout layout_;
    Index interval_;
    Index epoch_evaluations_;
    ProblemStorage<Real> problem_;
    PopulationStorage<Real, Device> polished_;
    Descents<Real, Device> descents_;
    Buffer<PolishState> states_;
    Buffer<Byte> flags_;
    typename Device::template Teams<TakeBests<Real>> take_bests_;
    typename Device::template Teams<SendPolished<Real>> send_polished_;
    LeaderSearch<Real, Device> leader_search_;
    std::vector<IslandReport> reports_;
};

}  // namespace

void require_derivatives(const Problem& problem, const std::string& key, const std::string& setting) {
    if (problem.objective.derivatives.source != Derivatives::Source::none) return;
    throw KeyError(key,
                   setting + " follows gradients, but problem.derivatives = none; leave one of them out");
}

std::unique_ptr<Archipelago> make_islands(const Algorithm& algorithm, Backend& backend,
                                          const IslandSetup& setup) {
    std::unique_ptr<Archipelago> islands = algorithm.make(backend, setup);
    if (!setup.is_polished) return islands;
    return on_device(backend, [&]<class Device>(Device& device) -> std::unique_ptr<Archipelago> {
        if (setup.precision == Precision::single)
            return std::make_unique<Polished<float, Device>>(device, setup, std::move(islands));
        return std::make_unique<Polished<double, Device>>(device, setup, std::move(islands));
    });
}

}  // namespace rookery::descent
