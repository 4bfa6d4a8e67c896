// The stages that make a generation's samples: normal vectors, their steps, and the points that are scored.
#pragma once

#include "kernels/algorithms/cma/island.hpp"
#include "kernels/algorithms/cma/product.hpp"
#include "kernels/core/normal.hpp"

namespace rookery::cma {

template <int Width>
struct DrawNormals {
    static constexpr Index items(const IslandSizes& shape, Index size) {
        return bundles(size, divide_up(shape.dimensions, Width));
    }

    template <class Team, class Real>
    static ROOKERY_FN void run(Team team, const Island<Real>& island, Index item) {
        const Index n = island.shape.dimensions;
        each_in_bundle(team, item, island.size(), divide_up(n, Width), [&](Index k, Index strip) {
            const Index address = (island.number * most_samples + k) * divide_up(n, pack_size<Real>);
            if (k == 0 && island.run.has_injection != 0)
                return Strip<Real, Width>::of(island.row(Saved::injection), strip)
                    .store(island.normal(k), strip);
            normals<Real>(island.random_key, address + strip * Width / pack_size<Real>)
                .store(island.normal(k), strip);
        });
    }

  private:
    template <class Real>
    static ROOKERY_FN Strip<Real, Width> normals(RandomKey random_key, Index address) {
        Draw<Real> draws[Width];
        ROOKERY_UNROLL
        for (int pack = 0; pack < Width / pack_size<Real>; ++pack) {
            const RandomBlock block = random_key.block(Purpose::cma_sample, address + pack);
            ROOKERY_UNROLL
            for (int c = 0; c < pack_size<Real>; ++c)
                draws[pack * pack_size<Real> + c] = Draw<Real>::of(block, c);
        }
        Strip<Real, Width> z;
        ROOKERY_ACROSS_STRIP
        for (int pair = 0; pair < Width / 2; ++pair) {
            const auto two = NormalPair<Real>::of(draws[2 * pair], draws[2 * pair + 1]);
            z.at[2 * pair] = two.first;
            z.at[2 * pair + 1] = two.second;
        }
        return z;
    }
};

/// The dot product of two rows. The whole team calls it and gets it.
template <class Team, class Real>
ROOKERY_FN Real dot(Team team, const Real* a, const Real* b, Index length) {
    Real total[1];
    team.sums(total, 1, length, [&](int, Index i) { return a[i] * b[i]; });
    return total[0];
}

/// In the limited-memory form, M is a product of factors (1 - c) I + c v v^T, one for each direction v. This
/// is the c of the first factor, and each further one has `direction_ratio` times the c of the one before.
constexpr double first_direction_weight(Index dimensions) { return 1 / double(dimensions + 1); }
inline constexpr double direction_ratio = 1 / 1.5;

/// Multiplies the normal vectors by M.
template <int Width>
struct ShapeSteps {
    static constexpr Index items(const IslandSizes& shape, Index size) {
        return shape.is_full() ? bundles(divide_up(size, tile_rows) + 1, divide_up(shape.dimensions, Width))
                               : size;
    }

    template <class Team, class Real>
    static ROOKERY_FN void run(Team team, const Island<Real>& island, Index item) {
        if (!island.shape.is_full()) return apply_directions(team, island, item);
        const Index n = island.shape.dimensions;
        const Index size = island.size();
        each_in_bundle(team, item, divide_up(size, tile_rows) + 1, divide_up(n, Width),
                       [&](Index line, Index strip) {
                           if (line == 0) return measure_matrix(island, strip);
                           const Index first = (line - 1) * tile_rows;
                           multiply_tile<Width>(
                               {first, size - first}, strip, {0, n},
                               [&](Index k, Index j) { return island.normal(k)[j]; }, island.matrix,
                               island.step(0), island.shape.pitch);
                       });
    }

  private:
    /// Finds M times the shape path, and the standard deviation of each coordinate of a step.
    template <class Real>
    static ROOKERY_FN void measure_matrix(const Island<Real>& island, Index strip) {
        Strip<Real, Width> path{};
        Strip<Real, Width> variance{};
        ROOKERY_UNROLL_SOME_ON_GPU
        for (Index j = 0; j < island.shape.dimensions; ++j) {
            const auto& column = Strip<Real, Width>::of(island.matrix_row(j), strip);
            path.add(island.row(Saved::shape_path)[j], column);
            variance.add(1, column.squared());
        }
        path.store(island.row(Derived::shaped_path), strip);
        for (Real& entry : variance.at) entry = math::sqrt(entry);
        variance.store(island.row(Derived::deviation), strip);
    }

    /// Each thread reads only the coordinates that it wrote. A few directions add little to the deviation of
    /// any one coordinate, which is taken to be 1.
    template <class Team, class Real>
    static ROOKERY_FN void apply_directions(Team team, const Island<Real>& island, Index k) {
        const Index n = island.shape.dimensions;
        const Real* before = island.normal(k);
        Real* step = island.step(k);
        double weight = first_direction_weight(n);
        for (Index j = 0; j < island.shape.memory; ++j, weight *= direction_ratio, before = step) {
            const Real* direction = island.matrix_row(j);
            const Real along = Real(weight) * dot(team, direction, before, n);
            const Real kept = Real(1 - weight);
            ROOKERY_UNROLL_SOME_ON_GPU
            for (Index i = team.rank(); i < n; i += team.size())
                step[i] = math::fma(along, direction[i], kept * before[i]);
        }
        for (Index i = team.rank(); k == 0 && i < n; i += team.size()) island.row(Derived::deviation)[i] = 1;
    }
};

/// A coordinate of a sample, before it is brought into the bounds.
template <class Real>
ROOKERY_FN Real unbounded(Real mean, Real scale, Real step) {
    return math::fma(scale, step, mean);
}

}  // namespace rookery::cma
