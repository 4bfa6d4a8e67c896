#pragma once

#include <atomic>

#include "kernels/backend/backend.hpp"

namespace rookery {

/// While this object lives, the back end stops scoring candidates as soon as is_due() returns true. Once it
/// has stopped, it scores none of the rest. A GPU finishes whatever it has been given.
class ScoringCutoff {
  public:
    ScoringCutoff(Backend& backend, std::function<bool()> is_due) : backend_(backend) {
        backend.skip_scoring_when(
            [this, is_due = std::move(is_due)] { return has_cut_ || (is_due() && (has_cut_ = true)); });
    }

    ScoringCutoff(const ScoringCutoff&) = delete;
    ScoringCutoff& operator=(const ScoringCutoff&) = delete;
    ~ScoringCutoff() { backend_.skip_scoring_when({}); }

    /// Returns whether this rank may have left a candidate unscored.
    bool has_cut() const { return has_cut_; }

  private:
    Backend& backend_;
    std::atomic<bool> has_cut_ = false;
};

}  // namespace rookery
