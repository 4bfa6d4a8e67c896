// A rank's slice of a Problem, placed in a back end's memory.
#pragma once

#include "kernels/backend/backend.hpp"
#include "kernels/objective/landscape.hpp"
#include "kernels/objective/problem.hpp"

namespace rookery {

template <class Real>
class PlacedColumns {
  public:
    /// `values` must last until the back end has committed.
    PlacedColumns(Backend& backend, const Layout& layout, const Coordinates& values, bool varies)
        : uniform_(static_cast<Real>(values[0])),
          varies_(varies),
          buffer_(backend, varies ? layout.stride : 0, [layout, &values](Index column) {
              return column < layout.width ? static_cast<Real>(values[layout.first + column]) : Real(0);
          }) {}

    ByColumn<Real> view() const { return {buffer_.data(), uniform_, varies_}; }

  private:
    Real uniform_;
    bool varies_;
    Buffer<Real> buffer_;
};

/// Both sides are stored if either varies, so that kernels have two cases and not four.
template <class Real>
class PlacedBox {
  public:
    PlacedBox(Backend& backend, const Layout& layout, const Coordinates& lower, const Coordinates& upper)
        : lower_(backend, layout, lower, lower.varies() || upper.varies()),
          upper_(backend, layout, upper, lower.varies() || upper.varies()) {}

    Box<Real> view() const { return {lower_.view(), upper_.view()}; }

  private:
    PlacedColumns<Real> lower_;
    PlacedColumns<Real> upper_;
};

template <class Real>
class PlacedLandscape {
  public:
    PlacedLandscape(Backend& backend, const Layout& layout, const Problem& problem)
        : layout_(layout),
          problem_(problem),
          bounds_(backend, layout, problem.lower, problem.upper),
          shift_(backend, layout, problem.shift ? *problem.shift : problem.lower, problem.shift.has_value()),
          table_(backend, std::ssize(problem.table.cells), [&problem](Index cell) {
              return static_cast<Real>(problem.table.cells[static_cast<std::size_t>(cell)]);
          }) {}

    Landscape<Real> view() const {
        return {.layout = layout_,
                .bounds = bounds_.view(),
                .shift = shift_.view(),
                .optimum_at = static_cast<Real>(problem_.optimum_at),
                .sign = static_cast<Real>(problem_.signed_value(1)),
                .table = {table_.data(), problem_.table.rows, problem_.table.columns}};
    }

    /// A stored coordinate as the user is told it. Single precision may have rounded a bound outward.
    double reported(Real x, Index column) const {
        const Index i = layout_.first + column;
        return math::clamp(static_cast<double>(x), problem_.lower[i], problem_.upper[i]);
    }

  private:
    Layout layout_;
    const Problem& problem_;
    PlacedBox<Real> bounds_;
    PlacedColumns<Real> shift_;
    Buffer<Real> table_;
};

}  // namespace rookery
