#include "src/solver/migrant_queue.hpp"

#include <cstring>

#include "src/solver/rank_status.hpp"

namespace rookery {
namespace {

std::span<std::byte> span_of(const Buffer<std::byte>& buffer) {
    return {buffer.bytes(), static_cast<std::size_t>(buffer.size())};
}

}  // namespace

MigrantQueue::MigrantQueue(Backend& backend, Archipelago& islands, const IslandSetup& setup, Index lag)
    : backend_(backend),
      islands_(islands),
      setup_(setup),
      row_bytes_(islands.migrant_rows({0, 1}).row_bytes),
      island_bytes_(setup.migrants * row_bytes_),
      key_bytes_(setup.migrates_in_ring ? 0 : sizeof(mpi::OrderKey)) {
    const bool is_ring = setup.migrates_in_ring;
    while (setup.migrants > 0 && std::ssize(slots_) <= lag) {
        slots_.push_back({{backend, (is_ring ? setup.islands.count : 1) * island_bytes_},
                          {backend, key_bytes_ + island_bytes_, Placement::host},
                          {backend, is_ring ? island_bytes_ : 0, Placement::host}});
    }
}

// A collective cannot be cancelled. So a rank that has failed now joins the one that the others have begun
// without it, and none is left to write to memory that has been freed.
MigrantQueue::~MigrantQueue() try {
    const auto begun = static_cast<double>(traffic_.collectives);
    if (ranks_->summarise({.maxima = {begun}}).maxima[0] > begun) begin_transfer(slots_.back());
    for (const Slot& slot : slots_) {
        if (slot.transfer) slot.transfer->wait();
    }
} catch (const std::exception&) {
    return;  // The network has failed, and the run has its own error to report.
}

void MigrantQueue::send(const Ranked<double>& own_leader) {
    constexpr Index first_row = Archipelago::first_migrant_row;
    Slot& slot = slots_.back();
    std::byte* const emigrants = islands_.migrant_rows({first_row, setup_.migrants}).first;
    if (setup_.migrates_in_ring) {
        // Only the last island's migrants leave the rank, and only the first island's arrive from another.
        islands_.emigrate({0, setup_.islands.count}, setup_.migrants, first_row);
        const Index staying = slot.rows.size() - island_bytes_;
        if (staying > 0) backend_.copy(emigrants, slot.rows.bytes() + island_bytes_, staying);
        backend_.download(one_island_at(emigrants + staying), slot.leaving.bytes());
    } else {
        islands_.emigrate({own_leader.index - setup_.islands.first, 1}, setup_.migrants, first_row);
        backend_.download(one_island_at(emigrants), slot.arriving.bytes() + key_bytes_);
        std::memcpy(slot.arriving.bytes(), order_key_of(own_leader).data(), sizeof(mpi::OrderKey));
    }
    begin_transfer(slot);
}

void MigrantQueue::begin_transfer(Slot& slot) {
    slot.transfer = setup_.migrates_in_ring
                        ? ranks_->begin_ring_shift(span_of(slot.leaving), span_of(slot.arriving))
                        : ranks_->begin_keep_least(span_of(slot.arriving));
    ++traffic_.collectives;
    traffic_.bytes += slot.arriving.size();
}

void MigrantQueue::receive(Slot& slot) {
    if (!slot.transfer) return;
    std::exchange(slot.transfer, nullptr)->wait();
    if (!setup_.migrates_in_ring) slot.leader = island_with(mpi::key_of_entry(slot.arriving.bytes())).index;
    backend_.upload(slot.arriving.bytes() + key_bytes_, one_island_at(slot.rows.bytes()));
}

void MigrantQueue::deliver_oldest() {
    Slot& slot = slots_.front();
    receive(slot);
    const Range rows{Archipelago::first_migrant_row, slot.rows.size() / row_bytes_};
    backend_.copy(slot.rows.bytes(), islands_.migrant_rows(rows).first, slot.rows.size());
    const bool holds_leader = !setup_.migrates_in_ring && setup_.islands.contains(slot.leader);
    islands_.immigrate(!setup_.migrates_in_ring, holds_leader ? slot.leader - setup_.islands.first : -1);
}

void MigrantQueue::drop_oldest() { std::rotate(slots_.begin(), slots_.begin() + 1, slots_.end()); }

void MigrantQueue::poll() {
    for (const Slot& slot : slots_) {
        if (slot.transfer) slot.transfer->poll();
    }
}

void MigrantQueue::receive_all() {
    for (Slot& slot : slots_) receive(slot);
}

std::vector<PlacedArray> MigrantQueue::state() {
    // A row is one pack that starts with the score, and then the position as the incumbent's row holds it.
    const StateArray position = islands_.incumbent_position();
    const Element real = position.element == Element::float32 ? Element::float32 : Element::float64;
    std::vector<PlacedArray> arrays;
    for (std::size_t k = 0; k + 1 < slots_.size(); ++k) {
        const std::string folder = "migrants/" + std::to_string(k + 1) + "/";
        const auto add = [&](const char* name, Element element, StateArray::Holds holds, Index offset,
                             Index columns) {
            arrays.push_back({{folder + name, element, holds, setup_.migrants,
                               slots_[k].rows.bytes() + offset, row_bytes_, columns, setup_.migrates_in_ring},
                              false});
        };
        add("violation", real, StateArray::Holds::number, 0, 1);
        add("value", real, StateArray::Holds::value, bytes_of(real), 1);
        add("position", position.element, position.holds, pack_bytes, position.columns);
        if (setup_.migrates_in_ring) continue;
        arrays.push_back({StateArray::numbers(folder + "island", &slots_[k].leader, 1), true});
        arrays.back().array.by_island = false;
    }
    return arrays;
}

}  // namespace rookery
