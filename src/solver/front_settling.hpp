// Says when `auto` has done enough for a front. The run's own hypervolume cannot tell, since its reference
// point may be so far off that the front's shape hardly counts. So each front is held against the last one
// that was a gain, within a box that fits both closely.
#pragma once

#include "src/solver/front_merge.hpp"
#include "src/solver/saved_rows.hpp"

namespace rookery {

class FrontSettling {
  public:
    FrontSettling(Index front_size, Index objectives) : values_(front_size, objectives) {}

    /// It finds two hypervolumes, so it need be called only once in so many iterations.
    static constexpr Index least_spacing = 20;
    void observe(const FrontPoints& front, Index iteration);

    bool has_settled(Index iteration) const;

    std::vector<StateArray> state();

  private:
    /// These three describe the last gain.
    SavedRows values_;
    double violation_ = HUGE_VAL;
    Index iteration_ = 0;
};

}  // namespace rookery
