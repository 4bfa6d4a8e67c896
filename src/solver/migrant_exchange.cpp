#include "src/solver/migrant_exchange.hpp"

namespace rookery {
namespace {

constexpr Index first_migrant_row = Archipelago::first_migrant_row;

Index bytes_in(const Strided& migrant_rows) { return migrant_rows.rows * migrant_rows.row_bytes; }

}  // namespace

Index MigrantExchange::local(Index island) const {
    const Range mine = resources_.setup().islands;
    return mine.contains(island) ? island - mine.first : -1;
}

void MigrantExchange::warm_up() const {
    const IslandSetup& setup = resources_.setup();
    share({first_migrant_row, 1});
    if (setup.migrates_in_ring) return pass_last_on(setup.migrants);
    if (setup.migrants > 1) share({first_migrant_row, setup.migrants});
}

void MigrantExchange::publish(Index island, Index migrants) const {
    if (local(island) >= 0) resources_.islands().emigrate({local(island), 1}, migrants, first_migrant_row);
    share_from(island, {first_migrant_row, migrants});
}

void MigrantExchange::share_from(Index island, Range rows) const {
    const Strided place = resources_.islands().migrant_rows(rows);
    if (local(island) < 0) resources_.backend().zero(place.first, bytes_in(place));
    if (resources_.grid().rank_groups > 1) share(rows);
    if (resources_.setup().replicas == 1) return;
    // The leader is the first replica's, which the others lack if their scoring was cut short.
    if (resources_.setup().replica > 0) resources_.backend().zero(place.first, bytes_in(place));
    resources_.backend().slice_collectives().allreduce_bits(place.first, bytes_in(place));
    resources_.backend().wait();
}

void MigrantExchange::share(Range rows) const {
    const Strided place = resources_.islands().migrant_rows(rows);
    resources_.across_rank_groups().allreduce_bits(place.first, bytes_in(place));
    resources_.backend().wait();
}

void MigrantExchange::copy_to_incumbent() const {
    const Strided leader = resources_.islands().migrant_rows({first_migrant_row, 1});
    resources_.backend().copy(leader.first,
                              resources_.islands().migrant_rows({Archipelago::incumbent_row, 1}).first,
                              bytes_in(leader));
}

void MigrantExchange::follow_leader(Index island) const {
    resources_.islands().immigrate(true, local(island));
}

void MigrantExchange::pass_round_ring(Index migrants) const {
    // Each island writes to the next one's rows, so that only the last one's migrants cross to the next rank.
    Archipelago& islands = resources_.islands();
    islands.emigrate({0, resources_.setup().islands.count}, migrants, first_migrant_row + migrants);
    pass_last_on(migrants);
    islands.immigrate(false, -1);
}

void MigrantExchange::pass_last_on(Index migrants) const {
    const Archipelago& islands = resources_.islands();
    const Index count = resources_.setup().islands.count;
    const Strided leaving = islands.migrant_rows({first_migrant_row + count * migrants, migrants});
    std::byte* arriving = islands.migrant_rows({first_migrant_row, migrants}).first;
    if (resources_.grid().rank_groups == 1) {
        resources_.backend().copy(leaving.first, arriving, bytes_in(leaving));
    } else {
        resources_.across_rank_groups().ring_shift(leaving.first, arriving, bytes_in(leaving), 1);
        resources_.backend().wait();
    }
}

}  // namespace rookery
