// Moves members between islands and ranks. Positions stay in the back end's memory. Every call is collective.
#pragma once

#include "src/solver/rank_resources.hpp"

namespace rookery {

class MigrantExchange {
  public:
    explicit MigrantExchange(const RankResources& resources) : resources_(resources) {}

    /// Makes each collective that the run will make, at its real size, since NCCL connects it at its first
    /// use.
    void warm_up() const;

    /// Puts the best `migrants` of one island, numbered globally, in every rank's first mail.
    void publish(Index island, Index migrants) const;

    /// Copies the first mail to the kept parcel.
    void keep() const;

    /// Offers what publish() sent to every other island.
    void follow_leader(Index island) const;

    /// Each island offers its best to the next.
    void pass_round_ring(Index migrants) const;

  private:
    /// This rank's number for an island, or -1.
    Index local(Index island) const;

    void share_first_migrants(Index migrants) const;

    /// Sends the last island's migrants to the next rank's first mail.
    void pass_last_on(Index migrants) const;

    const RankResources& resources_;
};

}  // namespace rookery
