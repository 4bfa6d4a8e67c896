// Owns the memory for k-means, and launches the steps in clusters.hpp.
#pragma once

#include <cmath>

#include "kernels/algorithms/cuckoo/clusters.hpp"
#include "kernels/backend/backend.hpp"
#include "kernels/backend/constants.hpp"
#include "kernels/problem/problem.hpp"

namespace rookery::cuckoo {

template <class Real, class Device>
class KMeans {
  public:
    /// `lower` and `upper` are the bounds in stored units.
    KMeans(Device& device, const Layout& layout, const Coordinates& lower, const Coordinates& upper,
           int clusters)
        : layout_(layout),
          clusters_(clusters),
          chunk_(greatest<Index>(static_cast<Index>(std::sqrt(static_cast<double>(layout.population))), 32)),
          inverse_ranges_(device, layout.width,
                          [lower, upper](Index i) {
                              const Real inverse =
                                  1 / (static_cast<Real>(upper[i]) - static_cast<Real>(lower[i]));
                              return math::is_finite(inverse) ? inverse : 0;
                          }),
          survivors_(device, layout.members()),
          centres_(device, layout.islands * clusters * layout.stride),
          chunk_sums_(device, all_chunks() * (clusters + 2) * layout.stride),
          chunk_sizes_(device, all_chunks() * clusters),
          variances_(device, layout.islands * layout.stride),
          assign_(device, constants<Assign<Real>>(), {.registers = 64, .cost = layout.width}),
          sum_chunks_(device, constants<SumChunks<Real>>(), {.cost = chunk_ * SumChunks<Real>::band}),
          recentre_(device, constants<Recentre<Real>>()) {}

    Clustering<Real> view(const Habitat<Real>& habitat) const {
        return {habitat,
                clusters_,
                chunk_,
                inverse_ranges_.data(),
                survivors_.data(),
                centres_.data(),
                chunk_sums_.data(),
                chunk_sizes_.data(),
                variances_.data()};
    }

    /// Returns the constants of a step that holds a Clustering in its field `k_means`.
    template <class Step>
    Constants<Step> constants() const {
        return Constants<Step>()
            .fix(ROOKERY_FIELD(k_means.habitat.layout), constants_of(layout_))
            .fix(ROOKERY_FIELD(k_means.clusters), clusters_)
            .fix(ROOKERY_FIELD(k_means.chunk), chunk_);
    }

    /// Clusters the survivors. It also computes the variances, and updates `spreads` from them unless that is
    /// null.
    void run(const Habitat<Real>& habitat, Box<Real> bounds, Index rounds, Real* spreads,
             Range islands) const {
        const Clustering<Real> clustering = view(habitat);
        assign_({clustering, true}, layout_.members_of(islands));
        for (Index round = 0; round < rounds; ++round) {
            const SumChunks<Real> sum{clustering};
            sum_chunks_(sum, items_of(islands, sum.items_in_island()));
            const Recentre<Real> recentre{clustering, bounds, round == 0 ? spreads : nullptr};
            recentre_(recentre, items_of(islands, recentre.items_in_island()));
            assign_({clustering, false}, layout_.members_of(islands));
        }
    }

  private:
    Index all_chunks() const { return layout_.islands * divide_up(layout_.population, chunk_); }

    Layout layout_;
    int clusters_;
    Index chunk_;
    Buffer<Real> inverse_ranges_;
    Buffer<Survivor<Real>> survivors_;
    Buffer<Real> centres_;
    Buffer<Real> chunk_sums_;
    Buffer<int> chunk_sizes_;
    Buffer<Real> variances_;
    typename Device::template Teams<Assign<Real>> assign_;
    typename Device::template Teams<SumChunks<Real>> sum_chunks_;
    typename Device::template Each<Recentre<Real>> recentre_;
};

}  // namespace rookery::cuckoo
