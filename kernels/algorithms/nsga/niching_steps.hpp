// NSGA-III's niches. Each point belongs to the niche of its nearest reference direction. The paper fills the
// emptiest niche again and again. That takes the points in the order of their places within their niches, so
// two sorts do the same.
#pragma once

#include "kernels/algorithms/nsga/normalisation.hpp"
#include "kernels/core/random.hpp"

namespace rookery::nsga {

/// Writes keys that order the points by niche, by front, and by distance from the niche's direction. An item
/// is a point, and a team's scratch memory holds its normalised values.
struct KeysByNiche {
    static constexpr const char* header = __FILE__;

    Pool pool;
    const Extent* extents;
    const double* units;
    const double* directions;  ///< They are unit vectors. All their first components come first.
    Index direction_count;
    SortKey* keys;

    /// A key's first number is the niche times this, plus the front.
    static constexpr Index niche_step(const Pool& pool) { return pool.length; }

    template <class Team>
    ROOKERY_FN void operator()(Team team, Index item, Byte* scratch) const {
        const Index island = item / pool.length;
        const Index place = item % pool.length;
        const int front = pool.fronts[item];
        SortKey key{double(direction_count * niche_step(pool)), 0, Word32(island), Word32(place)};
        if (front < pool.repeated()) {
            auto* point = reinterpret_cast<double*>(scratch);
            for (Index k = team.rank(); k < pool.objectives; k += team.size()) {
                const Index segment = island * pool.objectives + k;
                point[k] = math::at_most(
                    (pool.value(island, k, place) - extents[segment].low) / units[segment], farthest);
            }
            team.sync();
            const Nearest nearest = nearest_direction(team, point);
            double squares = 0;
            for (Index k = 0; k < pool.objectives; ++k) squares += point[k] * point[k];
            key.violation = double(nearest.index * niche_step(pool) + front);
            key.value = squares - math::square(nearest.distance);
        }
        if (team.rank() == 0) keys[item] = key;
    }

    /// The nearest direction has the greatest product with the point, which is negated here.
    template <class Team>
    ROOKERY_FN Nearest nearest_direction(Team team, const double* point) const {
        Nearest nearest = Nearest::none();
        for (Index d = team.rank(); d < direction_count; d += team.size()) {
            double product = 0;
            for (Index k = 0; k < pool.objectives; ++k)
                product = math::fma(point[k], directions[k * direction_count + d], product);
            if (-product < nearest.distance) nearest = {-product, d};
        }
        return team.across(nearest, [](const Nearest& a, const Nearest& b) { return Nearest::of(a, b); });
    }

    static constexpr double farthest = 1e100;  // Its square is still finite.
};

/// The nearest point of a niche stands first. The others of each front take random places after the niche's
/// earlier fronts. An item is a place in the sorted keys.
struct KeysByNicheCount {
    static constexpr const char* header = __FILE__;

    Pool pool;
    const SortKey* sorted;
    RandomKey random_key;
    Index first_island;  ///< The global number of this rank's island 0.
    SortKey* keys;

    ROOKERY_FN void operator()(Index item) const {
        const Index island = item / pool.length;
        const Index first = island * pool.length;
        const Index step = KeysByNiche::niche_step(pool);
        const auto first_from = [&](Index key) {
            return first_where(pool.length,
                               [&](Index i) { return sorted[first + i].violation >= double(key); });
        };
        const auto own = Index(sorted[item].violation);
        const Index niche = first_from(own / step * step);
        const bool is_nearest = item - first == niche;
        const Index lowest = is_nearest ? 0 : greatest<Index>(first_from(own) - niche, 1);
        const Index end = is_nearest ? 1 : first_from(own + 1) - niche;
        const RandomBlock block = random_key.block(Purpose::nsga_niches, first_island * pool.length + item);
        const double chance = Draw<double>::of(block, 0).uniform();
        keys[item] =
            pool.survival_key(island, sorted[item].place, double(lowest) + chance * double(end - lowest));
    }
};

}  // namespace rookery::nsga
