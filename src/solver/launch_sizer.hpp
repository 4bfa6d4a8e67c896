#pragma once

#include "kernels/core/portable.hpp"

namespace rookery {

/// Sizes launches by the time that the last one took, so that a run can stop promptly, and a GPU that also
/// drives a display is never held for long.
class LaunchSizer {
  public:
    /// This is a fifth of the half second that is promised, since an objective's cost may rise as the search
    /// moves.
    static constexpr double aim_seconds = 0.1;

    Index next() const { return next_; }

    void observe(Index iterations, double seconds) {
        // A short launch is a poor guide to a far longer one.
        const Index most = least(greatest(next_, most_growth * iterations), longest);
        const double fitting = aim_seconds * static_cast<double>(iterations) / seconds;
        next_ = fitting < static_cast<double>(most) ? greatest<Index>(static_cast<Index>(fitting), 1) : most;
    }

  private:
    static constexpr Index most_growth = 16;
    static constexpr Index longest = Index{1} << 30;

    Index next_ = 1;
};

}  // namespace rookery
