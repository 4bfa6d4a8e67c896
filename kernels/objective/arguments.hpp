// The views of a point that an objective is handed.
#pragma once

#include "kernels/objective/landscape.hpp"

namespace rookery {

/// The most coordinates after its own that a term may read.
inline constexpr int max_reach = 64;

/// Coordinate i and the few after it, for a term objective.
template <class Real>
class BasicWindow {
  public:
    ROOKERY_FN BasicWindow(const Real* values, Index dimensions) : values_(values), dimensions_(dimensions) {}

    ROOKERY_FN Real operator[](Index offset) const { return values_[offset]; }
    ROOKERY_FN Index dimensions() const { return dimensions_; }

  private:
    const Real* values_;
    Index dimensions_;
};

/// The full point, for a whole objective.
template <class Real>
class BasicVector {
  public:
    ROOKERY_FN BasicVector(const Landscape<Real>& land, const Real* row) : land_(&land), row_(row) {}

    ROOKERY_FN Real operator[](Index i) const { return land_->argument(row_[i], i); }
    ROOKERY_FN Index size() const { return land_->layout.dimensions; }
    ROOKERY_FN Index dimensions() const { return size(); }

  private:
    const Landscape<Real>* land_;
    const Real* row_;
};

}  // namespace rookery
