#include "src/solver/exchange.hpp"

namespace rookery {
namespace {

constexpr Index first_mail = Archipelago::first_mail;

Index bytes_in(const Strided& parcels) { return parcels.rows * parcels.row_bytes; }

}  // namespace

Index Exchange::local(Index island) const {
    const Span mine = engine_.setup().islands;
    return mine.contains(island) ? island - mine.first : -1;
}

void Exchange::warm_up() const {
    const Setup& setup = engine_.setup();
    merge_first_mail(1);
    if (setup.mail_for_each_island) return pass_last_on(setup.migrants);
    if (setup.migrants > 1) merge_first_mail(setup.migrants);
}

void Exchange::publish(Index island, Index migrants) const {
    const Strided mail = engine_.islands().parcels({first_mail, migrants});
    if (local(island) >= 0) {
        engine_.islands().emigrate({local(island), 1}, migrants, first_mail);
    } else {
        engine_.backend().zero(mail.first, bytes_in(mail));
    }
    if (engine_.grid().groups > 1) merge_first_mail(migrants);
}

void Exchange::merge_first_mail(Index migrants) const {
    const Strided mail = engine_.islands().parcels({first_mail, migrants});
    engine_.across_groups().merge_bits(mail.first, bytes_in(mail));
    engine_.backend().wait();
}

void Exchange::keep() const {
    const Strided leader = engine_.islands().parcels({first_mail, 1});
    engine_.backend().copy(leader.first, engine_.islands().parcels({Archipelago::kept_parcel, 1}).first,
                           bytes_in(leader));
}

void Exchange::follow_leader(Index island) const { engine_.islands().immigrate(true, local(island)); }

void Exchange::pass_round_ring(Index migrants) const {
    // Each island posts one place on, so that the last one's parcels alone cross to the next rank.
    Archipelago& islands = engine_.islands();
    islands.emigrate({0, engine_.setup().islands.count}, migrants, first_mail + migrants);
    pass_last_on(migrants);
    islands.immigrate(false, -1);
}

void Exchange::pass_last_on(Index migrants) const {
    const Archipelago& islands = engine_.islands();
    const Index count = engine_.setup().islands.count;
    const Strided leaving = islands.parcels({first_mail + count * migrants, migrants});
    std::byte* arriving = islands.parcels({first_mail, migrants}).first;
    if (engine_.grid().groups == 1) {
        engine_.backend().copy(leaving.first, arriving, bytes_in(leaving));
    } else {
        engine_.across_groups().rotate(leaving.first, arriving, bytes_in(leaving), 1);
        engine_.backend().wait();
    }
}

}  // namespace rookery
