// k-means on each island's survivors, by Lloyd's method. The first centres are survivors of evenly spaced
// ranks. Distances are measured in units of each column's range. Sums are taken relative to the best
// survivor, so that they stay precise when the population has nearly converged.
#pragma once

#include "kernels/algorithms/cuckoo/habitat.hpp"

namespace rookery::cuckoo {

template <class Real>
struct alignas(16) Survivor {
    const Real* row;
    int cluster;
    int at_centre;  ///< It is k + 1 if the survivor lies exactly on initial centre k, and otherwise 0.
};

template <class Real>
struct Clustering {
    /// One pass over a row serves this many clusters.
    static constexpr int batch = 8;

    Habitat<Real> habitat;
    int clusters;
    Index chunk;  ///< The number of survivors that one team adds up.
    const Real* inverse_ranges;
    Survivor<Real>* survivors;  ///< They are in order of rank.
    Real* centres;
    /// Each chunk has a row of sums for each cluster, then a row for all survivors, and then a row of sums of
    /// squares.
    Real* chunk_sums;
    int* chunk_sizes;  ///< The number of each chunk's survivors in each cluster.
    Real* variances;

    constexpr Index chunks() const { return divide_up(habitat.layout.population, chunk); }
    constexpr int in_batch(int first) const { return least(clusters - first, batch); }

    ROOKERY_FN Survivor<Real>* survivors_of(Index island) const {
        return survivors + island * habitat.layout.population;
    }
    ROOKERY_FN Real* centre(Index island, int k) const {
        return centres + (island * clusters + k) * habitat.layout.stride;
    }

    ROOKERY_FN const Real* first_centre(Index island, int k) const {
        return habitat.row_of(island, (2 * k + 1) * habitat.survivors(island) / (2 * clusters));
    }

    ROOKERY_FN Real* sums(Index island, Index of_chunk, int row) const {
        return chunk_sums + ((island * chunks() + of_chunk) * (clusters + 2) + row) * habitat.layout.stride;
    }
    ROOKERY_FN int* sizes(Index island, Index of_chunk) const {
        return chunk_sizes + (island * chunks() + of_chunk) * clusters;
    }
};

/// Puts a survivor in the cluster with the nearest centre. A tie goes to the first. An item is a survivor.
template <class Real>
struct Assign {
    static constexpr const char* header = __FILE__;

    Clustering<Real> k_means;
    bool is_first;

    template <class Team>
    ROOKERY_FN void operator()(Team /*team*/, Index item, Byte* /*scratch*/) const {
        constexpr int batch = Clustering<Real>::batch;
        const Habitat<Real>& habitat = k_means.habitat;
        const Index island = item / habitat.layout.population;
        const Index rank = item % habitat.layout.population;
        if (rank >= habitat.survivors(island)) return;
        const Real* row = is_first ? habitat.row_of(island, rank) : k_means.survivors[item].row;
        Real nearest = math::infinity<Real>();
        int cluster = 0;
        for (int first = 0; first < k_means.clusters; first += batch) {
            const int count = k_means.in_batch(first);
            const Real* centres[batch];
            ROOKERY_UNROLL_ON_GPU
            for (int k = 0; k < count; ++k)
                centres[k] =
                    is_first ? k_means.first_centre(island, first + k) : k_means.centre(island, first + k);
            Real squares[batch];
            Team::sums(squares, count, habitat.layout.width, [&](int k, Index column) {
                return math::square((row[column] - centres[k][column]) * k_means.inverse_ranges[column]);
            });
            ROOKERY_UNROLL_ON_GPU
            for (int k = 0; k < count; ++k) {
                if (squares[k] < nearest) nearest = squares[k], cluster = first + k;
            }
        }
        if (Team::rank() != 0) return;
        Survivor<Real>& survivor = k_means.survivors[item];
        survivor.cluster = cluster;
        if (is_first) survivor.row = row, survivor.at_centre = nearest == 0 ? cluster + 1 : 0;
    }
};

/// Adds up the survivors' coordinates by cluster. An item covers one band of columns, one chunk of survivors
/// and one batch of clusters.
template <class Real>
struct SumChunks {
    static constexpr const char* header = __FILE__;
    static constexpr int band = 64;

    Clustering<Real> k_means;

    constexpr Index bands() const { return divide_up(k_means.habitat.layout.width, band); }
    constexpr Index batches() const { return divide_up(k_means.clusters, Clustering<Real>::batch); }
    constexpr Index items_in_island() const { return k_means.chunks() * batches() * bands(); }

    template <class Team>
    ROOKERY_FN void operator()(Team /*team*/, Index item, Byte* /*scratch*/) const {
        constexpr int batch = Clustering<Real>::batch;
        constexpr int held = band / Team::size();
        const Index island = item / items_in_island();
        const Index chunk = item / bands() / batches() % k_means.chunks();
        const int first = int(item / bands() % batches()) * batch;
        const int count = k_means.in_batch(first);
        const Index start = item % bands() * band + Team::rank();
        const Index width = k_means.habitat.layout.width;
        const int own = int(least<Index>(held, divide_up(width - start, Team::size())));
        // A GPU thread past the row's end adds up the last column and discards the sum, because a branch
        // would delay the loads.
        const int added = Team::size() == 1 ? own : held;
        const auto column = [&](int h) {
            return Team::size() == 1 ? start + h : least(start + h * Team::size(), width - 1);
        };

        const Survivor<Real>* survivors = k_means.survivors_of(island);
        const Real* best = survivors->row;
        Real sums[batch + 2][held] = {};
        int sizes[batch] = {};
        const int count_of_ranks =
            int(least(k_means.chunk, k_means.habitat.survivors(island) - chunk * k_means.chunk));
        ROOKERY_UNROLL_SOME_ON_GPU
        for (int rank = 0; rank < count_of_ranks; ++rank) {
            const Survivor<Real> survivor = survivors[chunk * k_means.chunk + rank];
            Real offsets[held];
            for (int h = 0; h < added; ++h) {
                offsets[h] = (survivor.row[column(h)] - best[column(h)]) * k_means.inverse_ranges[column(h)];
                sums[batch][h] += offsets[h];
                sums[batch + 1][h] += math::square(offsets[h]);
            }
            ROOKERY_UNROLL_ON_GPU
            for (int k = 0; k < least(k_means.clusters, batch); ++k) {
                const bool is_in = survivor.cluster == first + k;
                sizes[k] += is_in ? 1 : 0;
                for (int h = 0; (Team::size() > 1 || is_in) && h < added; ++h)
                    sums[k][h] += is_in ? offsets[h] : 0;
            }
        }

        ROOKERY_UNROLL_ON_GPU
        for (int k = 0; k < batch + 2; ++k) {
            if (k < batch ? k >= count : first > 0) continue;
            Real* out = k_means.sums(island, chunk, k < batch ? first + k : k_means.clusters + k - batch);
            for (int h = 0; h < added; ++h) {
                if (h < own) out[column(h)] = sums[k][h];
            }
            if (k < batch && start == 0) k_means.sizes(island, chunk)[first + k] = sizes[k];
        }
    }
};

/// Moves each centre to its cluster's mean, or to the best survivor if the cluster is empty. An item is one
/// column of one centre. One extra row of items computes the variances.
template <class Real>
struct Recentre {
    static constexpr const char* header = __FILE__;

    Clustering<Real> k_means;
    Box<Real> bounds;
    Real* spreads;  ///< The variances update these, unless the pointer is null.

    constexpr Index items_in_island() const { return (k_means.clusters + 1) * k_means.habitat.layout.width; }

    ROOKERY_FN void operator()(Index item) const {
        const Layout& layout = k_means.habitat.layout;
        const Index island = item / items_in_island();
        const int k = int(item / layout.width % (k_means.clusters + 1));
        const Index column = item % layout.width;
        const bool is_cluster = k < k_means.clusters;
        Real sum = 0;
        Real squares = 0;
        Index size = 0;
        ROOKERY_UNROLL_SOME_ON_GPU
        for (Index chunk = 0; chunk < k_means.chunks(); ++chunk) {
            sum += k_means.sums(island, chunk, k)[column];
            squares += k_means.sums(island, chunk, k_means.clusters + 1)[column];
            size += k_means.sizes(island, chunk)[is_cluster ? k : 0];
        }
        if (is_cluster) {
            const Real best = k_means.survivors_of(island)->row[column];
            const Real mean = size == 0 ? 0 : sum / Real(size);
            k_means.centre(island, k)[column] =
                math::fma(mean, bounds.upper[column] - bounds.lower[column], best);
            return;
        }
        const auto all = Real(k_means.habitat.survivors(island));
        const Real variance = math::at_least(squares / all - math::square(sum / all), Real(0));
        k_means.variances[island * layout.stride + column] = variance;
        if (spreads == nullptr) return;
        // A few survivors are a noisy sample, so the spread is averaged over about ten iterations.
        Real& spread = spreads[island * layout.stride + column];
        spread = math::sqrt(Real(0.9) * math::square(spread) + Real(0.1) * variance);
    }
};

}  // namespace rookery::cuckoo
