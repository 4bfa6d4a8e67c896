// The stages that learn the shape of the distribution from a weighted generation.
//
// With weights w, normal vectors z, steps d = M z and the shape path p, the update is
//
//     M <- (1 - decay / 2) M + c_1 / 2 (M p) p^T + c_mu / 2 sum of w d z^T,
//
// which changes M M^T as CMA-ES changes C, to first order. The path is the last generation's, so that no
// thread has to wait for the new one.
#pragma once

#include "kernels/algorithms/cma/island.hpp"
#include "kernels/algorithms/cma/product.hpp"

namespace rookery::cma {

/// Takes the weighted sums over each chunk of samples.
template <int Width>
struct SumStepChunks {
    static constexpr Index lines_in_chunk(const IslandSizes& shape) {
        return 1 + divide_up(shape.chunk_rows() - sum_rows, tile_rows);
    }

    static constexpr Index items(const IslandSizes& shape, Index size) {
        return bundles(IslandSizes::chunks(size) * lines_in_chunk(shape), divide_up(shape.dimensions, Width));
    }

    template <class Team, class Real>
    static ROOKERY_FN void run(Team team, const Island<Real>& island, Index item) {
        const Index n = island.shape.dimensions;
        const Index size = island.size();
        const Index chunks = IslandSizes::chunks(size);
        const Index lines = lines_in_chunk(island.shape);
        const Index length = int(size + chunks - 1) / int(chunks);
        each_in_bundle(team, item, chunks * lines, divide_up(n, Width), [&](Index line, Index strip) {
            const Index chunk = line / lines;
            const Range samples{chunk * length, least(length, size - chunk * length)};
            if (line % lines == 0) return sum_vectors(island, chunk, samples, strip);
            const Index first = (line % lines - 1) * tile_rows;
            multiply_tile<Width>(
                {first, n - first}, strip, samples,
                [&](Index j, Index k) { return island.weights()[k].for_shape * island.normal(k)[j]; },
                island.step(0), island.chunk_row(chunk, sum_rows), island.shape.pitch);
        });
    }

  private:
    template <class Real>
    static ROOKERY_FN void sum_vectors(const Island<Real>& island, Index chunk, Range samples, Index strip) {
        Strip<Real, Width> steps{};
        Strip<Real, Width> normals{};
        Strip<Real, Width> squares{};
        ROOKERY_UNROLL_SOME_ON_GPU
        for (Index k = samples.first; k < samples.end(); ++k) {
            const Weights<Real> weights = island.weights()[k];
            const auto& z = Strip<Real, Width>::of(island.normal(k), strip);
            steps.add(weights.for_mean, Strip<Real, Width>::of(island.step(k), strip));
            normals.add(weights.for_mean, z);
            squares.add(weights.for_shape, z.squared());
        }
        steps.store(island.chunk_row(chunk, Index(Derived::mean_step)), strip);
        normals.store(island.chunk_row(chunk, Index(Derived::mean_normal)), strip);
        squares.store(island.chunk_row(chunk, Index(Derived::squares)), strip);
    }
};

/// A path that forgets at `rate` keeps a variance of 1 if it gains this much of each mean normal vector.
ROOKERY_FN double path_gain(double rate, const Rates& rates) {
    return math::sqrt(rate * (2 - rate) * rates.parents);
}

/// Adds up the chunks, and updates the matrix.
template <int Width>
struct AdaptMatrix {
    static constexpr Index items(const IslandSizes& shape, Index /*size*/) {
        return bundles(sum_rows + shape.matrix_rows(), divide_up(shape.dimensions, Width));
    }

    template <class Team, class Real>
    static ROOKERY_FN void run(Team team, const Island<Real>& island, Index item) {
        const IslandSizes& shape = island.shape;
        const Index strips = divide_up(shape.dimensions, Width);
        each_in_bundle(team, item, sum_rows + shape.matrix_rows(), strips, [&](Index line, Index strip) {
            if (line < sum_rows) return total(island, line, strip).store(island.row(Derived(line)), strip);
            const Index j = line - sum_rows;
            const auto next =
                shape.is_full() ? next_column(island, j, strip) : next_direction(island, j, strip);
            next.store(island.matrix_row(j), strip);
        });
    }

  private:
    template <class Real>
    static ROOKERY_FN Strip<Real, Width> total(const Island<Real>& island, Index row, Index strip) {
        Strip<Real, Width> sum{};
        const Index chunks = IslandSizes::chunks(island.size());
        ROOKERY_UNROLL_SOME_ON_GPU
        for (Index chunk = 0; chunk < chunks; ++chunk)
            sum.add(1, Strip<Real, Width>::of(island.chunk_row(chunk, row), strip));
        return sum;
    }

    template <class Real>
    static ROOKERY_FN Strip<Real, Width> next_column(const Island<Real>& island, Index j, Index strip) {
        const Rates& rates = island.rates();
        auto column = total(island, sum_rows + j, strip);
        column.add(Real(rates.rank_one / 2) * island.row(Saved::shape_path)[j],
                   Strip<Real, Width>::of(island.row(Derived::shaped_path), strip));
        column.add(Real(1 - rates.decay / 2), Strip<Real, Width>::of(island.matrix_row(j), strip));
        return column;
    }

    /// Each direction is a path, which remembers 4 times as long as the one before it.
    template <class Real>
    static ROOKERY_FN Strip<Real, Width> next_direction(const Island<Real>& island, Index j, Index strip) {
        const Rates& rates = island.rates();
        const double rate = rates.shape_path * math::detail::two_to(double(-2 * j));
        Strip<Real, Width> direction{};
        direction.add(Real(path_gain(rate, rates)), total(island, Index(Derived::mean_normal), strip));
        direction.add(Real(1 - rate), Strip<Real, Width>::of(island.matrix_row(j), strip));
        return direction;
    }
};

}  // namespace rookery::cma
