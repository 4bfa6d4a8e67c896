#include "kernels/islands/population.hpp"

#include "kernels/islands/algorithm.hpp"

namespace rookery {

template <class Real, class Device>
void Population<Real, Device>::seed(Index iteration, std::span<const Byte> chosen) {
    const Range islands = Base::choose(chosen);
    if (islands.count == 0) return;
    seed_members(iteration, islands, first_size_);
    start_afresh(iteration, islands);
}

template <class Real, class Device>
void Population<Real, Device>::score_starts(std::span<const Byte> chosen) {
    const Index on_each = divide_up(given_count_, all_islands_);
    seed_members(0, Base::choose(chosen, on_each), on_each);
}

template <class Real, class Device>
void Population<Real, Device>::seed_members(Index iteration, Range islands, Index size) {
    seeder_({{},
             problem_view(),
             Base::random_key(iteration),
             population_view(),
             start_.view(),
             Base::chosen(),
             size,
             given_.data(),
             iteration == 0 ? given_count_ : 0,
             all_islands_,
             Base::unscored()},
            layout().members_of(islands));
}

template class IslandsBase<float, cpu::Backend>;
template class IslandsBase<double, cpu::Backend>;
template class IslandsBase<float, cuda::Backend>;
template class IslandsBase<double, cuda::Backend>;
template class Population<float, cpu::Backend>;
template class Population<double, cpu::Backend>;
template class Population<float, cuda::Backend>;
template class Population<double, cuda::Backend>;

std::unique_ptr<Archipelago> make_still_population(Backend& backend, const IslandSetup& setup) {
    return instantiate<Population>(backend, setup);
}

}  // namespace rookery
