// Counts the candidates that a rank's islands make, and the evaluations among them.
#pragma once

#include "kernels/islands/archipelago.hpp"

namespace rookery {

class CandidateCounts {
  public:
    CandidateCounts(Backend& backend, Index islands);

    /// Every seed() begins with this call. It counts the new members, and returns the range of islands from
    /// the first chosen one to the last.
    Range choose(std::span<const Byte> chosen, Index members_on_each);

    /// Returns a flag for each island that says whether the last choose() chose it.
    const Byte* chosen() const { return chosen_.data(); }

    /// Returns each island's counter of the candidates that were counted but not scored.
    Word64* unscored() const { return unscored_.data(); }

    void add(Index candidates) { candidates_ += candidates; }

    /// Waits until the back end has written the reports, and sums them up. The caller finds the leader.
    ArchipelagoStatus status(std::span<const IslandReport> reports);

  private:
    Backend& backend_;
    Index candidates_ = 0;
    Buffer<Byte> chosen_;
    Buffer<Word64> unscored_;
    std::vector<IslandReport> reports_;  ///< A copy, which may still be read after further launches.
};

}  // namespace rookery
