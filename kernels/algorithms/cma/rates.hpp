// The weights and learning rates, which depend only on the dimensions and the size of the population.
#pragma once

#include "kernels/core/logarithm.hpp"

namespace rookery::cma {

/// Ranking counts each sample's betters on a GPU, so its work grows with the square of this.
inline constexpr Index most_samples = 1 << 14;

/// The sample in place k, from 0, has the raw weight ln((size + 1) / 2) - ln(k + 1).
ROOKERY_FN double raw_weight(Index place, Index size) {
    return math::clamped_log(double(size + 1) / double(2 * place + 2));
}

/// The symbols in the comments are those of Hansen's tutorial.
struct Rates {
    double positive_share;  ///< Scales the positive raw weights to a sum of 1.
    double negative_share;  ///< Scales the negative ones.
    double parents;         ///< mu_eff
    double sigma_path;      ///< c_sigma
    double sigma_gain;      ///< c_sigma / d_sigma
    double shape_path;      ///< c_c
    double rank_one;        ///< c_1
    double rank_mu;         ///< c_mu
    double decay;           ///< c_1 + c_mu times the sum of all the weights
    double normal_length;   ///< The mean length of a vector of standard normal numbers.
};

}  // namespace rookery::cma
