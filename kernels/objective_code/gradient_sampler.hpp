#pragma once

#include "kernels/backend/backend.hpp"
#include "kernels/islands/setup.hpp"

namespace rookery {

/// Scores and gradients at points in stored units, in either precision and on any back end.
class GradientSampler {
  public:
    using Row = std::vector<double>;
    static constexpr Index most_points = 16;

    virtual ~GradientSampler() = default;
    virtual std::vector<Score<double>> scores_at(const std::vector<Row>& points) = 0;
    virtual Row gradient_at(const Row& point) = 0;
};

/// The back end must be fresh, and the problem must have exact derivatives. Both must outlive the sampler.
std::unique_ptr<GradientSampler> make_gradient_sampler(Backend& backend, Precision precision,
                                                       const Problem& problem);

}  // namespace rookery
