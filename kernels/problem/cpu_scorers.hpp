#pragma once

#include <memory>

#include "kernels/core/real.hpp"

namespace rookery::cpu {

template <class Real>
class Scorer;

/// An objective as machine code for the CPU, in each precision that it has been compiled for. See
/// cpu/scorer.hpp.
struct Scorers {
    std::shared_ptr<const Scorer<float>> in_single;
    std::shared_ptr<const Scorer<double>> in_double;

    template <class Real>
    const Scorer<Real>* in() const {
        if constexpr (math::is_single<Real>) {
            return in_single.get();
        } else {
            return in_double.get();
        }
    }
};

}  // namespace rookery::cpu
