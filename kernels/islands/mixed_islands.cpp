#include "kernels/islands/mixed_islands.hpp"

#include <algorithm>
#include <deque>

#include "kernels/islands/copy_migrants.hpp"
#include "kernels/islands/instantiate.hpp"
#include "kernels/islands/migration.hpp"

namespace rookery {
namespace {

struct Group {
    /// A share with no island gets one that never runs. Every rank must be able to describe the group's
    /// state, and to say what an iteration of it may cost.
    Group(Backend& backend, GroupShare given, MakeIslands make)
        : share(std::move(given)), own(share.setup.islands), places_on_device(backend, share.places) {
        if (own.count == 0) share.setup.islands = {0, 1};
        islands = make(*share.algorithm, backend, share.setup);
    }

    /// Returns the group's own numbers for those of its islands that lie in a range of the rank's.
    Range within(Range places) const {
        const auto before = [&](Index place) {
            return Index{std::ranges::lower_bound(share.places, place) - share.places.begin()};
        };
        return {before(places.first), before(places.end()) - before(places.first)};
    }

    std::vector<StateArray> state() {
        status.reset();
        std::vector<StateArray> arrays = islands->state();
        for (StateArray& array : arrays) array.islands = {own, share.setup.all_islands};
        return arrays;
    }

    GroupShare share;
    Range own;
    Buffer<Index> places_on_device;
    std::unique_ptr<Archipelago> islands;
    /// It is dropped whenever the islands may change, so that a group that rests costs a GPU no wait.
    std::optional<ArchipelagoStatus> status;
};

template <class Device>
class MixedIslands final : public Archipelago {
  public:
    MixedIslands(Device& device, const IslandSetup& setup, std::vector<GroupShare> shares, MakeIslands make)
        : backend_(device),
          all_islands_(setup.all_islands),
          migrants_(setup.migrants),
          real_bytes_(setup.precision == Precision::single ? sizeof(float) : sizeof(double)),
          packs_per_row_(1 + divide_up(setup.coordinates.count * real_bytes_, pack_bytes)),
          capacity_(migrant_capacity_for(setup, packs_per_row_)),
          rows_(device, (first_migrant_row + capacity_) * packs_per_row_),
          copy_(device, {}),
          reports_(static_cast<std::size_t>(setup.islands.count)) {
        for (GroupShare& share : shares) {
            Group& group = groups_.emplace_back(device, std::move(share), make);
            if (group.own.count > 0) running_.push_back(&group);
        }
    }

    void seed(Index iteration, std::span<const Byte> chosen) override {
        each_chosen(chosen, [&](Archipelago& islands, auto own) { islands.seed(iteration, own); });
    }

    void score_starts(std::span<const Byte> chosen) override {
        each_chosen(chosen, [&](Archipelago& islands, auto own) { islands.score_starts(own); });
    }

    void advance(Range iterations) override {
        each_running([&](Group& group) {
            if (turn_ != nullptr && turn_ != &group) return;
            group.status.reset();
            group.islands->advance(iterations);
        });
    }

    void give_turn_to(std::size_t group) override { turn_ = &groups_.at(group); }

    ArchipelagoStatus status() override {
        ArchipelagoStatus all{reports_, 0};
        for (Group* group : running_) {
            if (!group->status) group->status = group->islands->status();
            const ArchipelagoStatus own = *group->status;
            for (std::size_t k = 0; k < own.islands.size(); ++k)
                reports_[static_cast<std::size_t>(group->share.places[k])] = own.islands[k];
            const Index leader = group->share.places[static_cast<std::size_t>(own.leader)];
            if (group == running_.front()) all.leader = leader;
            all.offer_leader(leader);
            all.evaluations += own.evaluations;
            all.partial_evaluations += own.partial_evaluations;
            all.terms += own.terms;
            all.gradient_evaluations += own.gradient_evaluations;
            all.next_evaluations += own.next_evaluations > 0
                                        ? own.next_evaluations
                                        : group->own.count * group->islands->evaluations_per_iteration();
        }
        return all;
    }

    Index evaluations_per_iteration() const override {
        Index most = 0;
        for (const Group& group : groups_)
            most += group.share.setup.all_islands * group.islands->evaluations_per_iteration();
        return divide_up(most, all_islands_);
    }

    std::string structure() const override {
        std::string found;
        for (const Group* group : running_) found += group->islands->structure();
        return found;
    }

    void emigrate(Range islands, Index migrants, Index first_row) override {
        for (Group* group : running_) {
            const Range own = group->within(islands);
            if (own.count == 0) continue;
            group->islands->emigrate(own, migrants, first_migrant_row);
            copy_migrants(*group, own, migrants, row(first_row), islands.first, true);
        }
    }

    void immigrate(bool same_for_all, Index except_island) override {
        for (Group* group : running_) {
            if (same_for_all) {
                const Strided from = migrant_rows({first_migrant_row, migrants_});
                backend_.copy(from.first, first_migrants_of(*group), from.rows * from.row_bytes);
            } else {
                copy_migrants(*group, {0, group->own.count}, migrants_, row(first_migrant_row), 0, false);
            }
            group->status.reset();
            const Range excepted = group->within({except_island, 1});
            group->islands->immigrate(same_for_all, excepted.count > 0 ? excepted.first : -1);
        }
    }

    Strided migrant_rows(Range which) const override {
        const Index bytes = packs_per_row_ * pack_bytes;
        return {reinterpret_cast<std::byte*>(row(which.first)), bytes, bytes, which.count};
    }

    Index migrant_capacity() const override { return capacity_; }

    /// Any group can turn stored coordinates into the user's units, once they lie in its own buffer.
    void read_positions(Range which, Range columns, double* out) override {
        const Group& reader = *running_.front();
        const Index skipped = pack_bytes + columns.first * real_bytes_;
        for (Index done = 0, count = 0; done < which.count; done += count) {
            count = least(reader.islands->migrant_capacity(), which.count - done);
            const Strided from = migrant_rows({which.first + done, count});
            backend_.copy(from.first + skipped, first_migrants_of(reader) + skipped,
                          (count - 1) * from.pitch + columns.count * real_bytes_);
            reader.islands->read_positions({first_migrant_row, count}, columns, out + done * columns.count);
        }
    }

    StateArray incumbent_position() const override {
        StateArray position = running_.front()->islands->incumbent_position();
        position.first = migrant_rows({incumbent_row, 1}).first + pack_bytes;
        return position;
    }

    std::vector<StateArray> state() override {
        std::vector<StateArray> arrays;
        for (Group& group : groups_) {
            for (StateArray& array : group.state()) {
                array.name = group.share.algorithm->name + "/" + array.name;
                arrays.push_back(std::move(array));
            }
        }
        return arrays;
    }

    std::vector<StateArray> advancing_state() override { return turn_ == nullptr ? state() : turn_->state(); }

  private:
    Pack<double>* row(Index which) const { return rows_.data() + which * packs_per_row_; }

    static std::byte* first_migrants_of(const Group& group) {
        return group.islands->migrant_rows({first_migrant_row, 1}).first;
    }

    void copy_migrants(const Group& group, Range own, Index migrants, Pack<double>* mixed_rows,
                       Index first_place, bool to_mix) const {
        const Index packs = migrants * packs_per_row_;
        copy_({reinterpret_cast<Pack<double>*>(first_migrants_of(group)), mixed_rows,
               group.places_on_device.data() + own.first, first_place, packs, to_mix},
              {0, own.count * packs});
    }

    void each_running(const std::function<void(Group&)>& work) const {
        backend_.side_by_side(std::ssize(running_),
                              [&](Index k) { work(*running_[static_cast<std::size_t>(k)]); });
    }

    /// Calls work(islands, chosen) on each group of which any island is chosen.
    template <class Work>
    void each_chosen(std::span<const Byte> chosen, const Work& work) const {
        each_running([&](Group& group) {
            std::vector<Byte> own(group.share.places.size());
            std::ranges::transform(group.share.places, own.begin(),
                                   [&](Index place) { return chosen[static_cast<std::size_t>(place)]; });
            if (std::ranges::max(own) == 0) return;
            group.status.reset();
            work(*group.islands, std::span<const Byte>(own));
        });
    }

    Device& backend_;
    Index all_islands_;
    Index migrants_;
    Index real_bytes_;
    Index packs_per_row_;
    Index capacity_;
    Buffer<Pack<double>> rows_;
    typename Device::template Each<CopyMigrants> copy_;
    std::vector<IslandReport> reports_;
    std::deque<Group> groups_;     ///< A deque never moves them, and their islands refer to their setups.
    std::vector<Group*> running_;  ///< These are the groups that have an island on this rank.
    Group* turn_ = nullptr;        ///< If this is null, all groups advance together.
};

}  // namespace

std::unique_ptr<Archipelago> make_mixed_islands(Backend& backend, const IslandSetup& setup,
                                                std::vector<GroupShare> shares, MakeIslands make) {
    return on_device(backend, [&]<class Device>(Device& device) -> std::unique_ptr<Archipelago> {
        return std::make_unique<MixedIslands<Device>>(device, setup, std::move(shares), make);
    });
}

}  // namespace rookery
