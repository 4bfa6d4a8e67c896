#pragma once

#include <vector>

#include "kernels/core/error.hpp"
#include "kernels/problem/problem.hpp"

namespace rookery::bbob {

/// The random numbers that define COCO's instances. Every call starts the generator afresh from a seed.
class Draws {
  public:
    explicit Draws(StopCheck check_stop) : check_stop_(std::move(check_stop)) {}

    /// Returns numbers in (0, 1), from Park and Miller's minimal standard generator with a Bays-Durham
    /// shuffle.
    std::vector<double> uniforms(Index count, Index seed) const;

    /// Returns standard normal numbers, by the method of Box and Muller. Each one depends on `count`.
    std::vector<double> normals(Index count, Index seed) const;

    /// Returns a permutation of 0 to count - 1.
    std::vector<double> permutation(Index count, Index seed) const;

    /// Returns an orthogonal matrix by its columns: row j of the result is column j.
    Matrix rotation(Index size, Index seed) const;

  private:
    void check_now_and_then(std::size_t step) const {
        if (step % 65536 == 0) check_stop_();
    }

    StopCheck check_stop_;
};

}  // namespace rookery::bbob
