#pragma once

#include "kernels/backend/backend.hpp"
#include "kernels/problem/problem.hpp"

namespace rookery {

/// Declares this rank's slice of the user's starts, in stored units, with a row for each.
template <class Real>
Buffer<Real> declare_given_starts(Backend& backend, const Layout& layout, const Problem& problem) {
    return {backend, problem.starts.rows * layout.stride, [layout, &problem](Index cell) {
                const Index i = layout.first + cell % layout.stride;
                if (i >= layout.first + layout.width) return Real(0);
                return static_cast<Real>(problem.stored(i, problem.starts(cell / layout.stride, i)));
            }};
}

}  // namespace rookery
