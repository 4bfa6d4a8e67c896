// A fit's residuals and their Jacobian at single points, on any back end.
#pragma once

#include "kernels/cuda/backend.hpp"
#include "kernels/derivative/residual_rows.hpp"
#include "kernels/islands/setup.hpp"

namespace rookery {

struct ResidualBlock {
    std::vector<derivative::ResidualRecord<double>> records;
    Matrix jacobian;  ///< It has a row for each weighted residual.
};

class ResidualSampler {
  public:
    virtual ~ResidualSampler() = default;

    /// Returns the number of residuals at a point in natural units, with those whose measurement is missing.
    virtual Index count_at(std::span<const double> point) = 0;

    virtual ResidualBlock block_at(std::span<const double> point, Range residuals) = 0;

    /// Returns the share of its length below which a combination of the Jacobian's columns is lost in their
    /// errors.
    virtual double resolution() const = 0;
};

/// These give the code that a sampler compiles: the wrapped objective file, and the GPU's kernel around it.
std::string residual_source(const Problem& problem, std::string_view real, BackendKind backend,
                            bool automatic);
cuda::KernelSpec residual_kernel();

/// The derivatives come from differences if the file does not compile with dual numbers, or if `automatic` is
/// false. The problem must outlive the sampler.
std::unique_ptr<ResidualSampler> make_residual_sampler(
    const std::function<std::unique_ptr<Backend>()>& make_backend, Precision precision,
    const Problem& problem, bool automatic);

}  // namespace rookery
