// Lets teams of one launch use each other's results. Each team takes a ticket, and waits only for teams with
// earlier tickets. Those have started, so the wait ends however the teams are scheduled. The step's launcher
// needs TeamNeeds::waits.
#pragma once

#include "kernels/core/portable.hpp"

namespace rookery::nsga {

/// Marks a result that has not been published. It is greater than any result.
inline constexpr int pending = 0x7fffffff;

/// The whole team must call it, and all get the ticket. The counter returns to 0 after the last.
template <class Team>
ROOKERY_FN int take_ticket(Team team, Word32& counter, Word32 last) {
    Word32 ticket = 0;
    if (team.rank() == 0) {
#ifdef __CUDACC_RTC__
        ticket = atomicInc(&counter, last);
#else
        ticket = counter;
        counter = ticket == last ? 0 : ticket + 1;
#endif
    }
    return team.of_rank(0, int(ticket));
}

ROOKERY_FN void publish(volatile int& place, int result) { place = result; }

ROOKERY_FN int awaited(const volatile int& place) {
    int result = place;
    while (result == pending) result = place;
    return result;
}

}  // namespace rookery::nsga
