// NSGA-III's reference directions, which pass through the points of Das and Dennis's lattice on a simplex.
#pragma once

#include <vector>

#include "kernels/core/portable.hpp"

namespace rookery::nsga {

/// The finest lattice that has at most so many points. If all of them lie on the simplex's boundary, a second
/// lattice of half the width fills its middle, as far as there is room.
class Directions {
  public:
    /// `most` must be at least the number of objectives.
    Directions(Index objectives, Index most);

    Index count() const { return count_; }

    /// Returns them as unit vectors. All their first components come first.
    std::vector<double> components() const;

  private:
    Index objectives_;
    Index outer_divisions_;
    Index inner_divisions_ = 0;  ///< It is 0 if there is no second lattice.
    Index count_;
};

}  // namespace rookery::nsga
