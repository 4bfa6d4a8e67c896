#include "kernels/islands/population.hpp"

#include "kernels/islands/algorithm.hpp"

namespace rookery {

template <class Real, class Device>
void Population<Real, Device>::seed(Index iteration, std::span<const Byte> chosen) {
    backend_.upload(chosen.data(), chosen_.whole());
    const auto is_chosen = [](Byte starts) { return starts != 0; };
    const Index first = std::find_if(chosen.begin(), chosen.end(), is_chosen) - chosen.begin();
    const Index end = chosen.rend() - std::find_if(chosen.rbegin(), chosen.rend(), is_chosen);
    if (first >= end) return;
    seeder_({land(), moment(iteration), roster(), start_.view(), chosen_.data(), given_.data(),
             iteration == 0 ? given_count_ : 0, all_islands_, unscored_.data()},
            layout_.members_of({first, end - first}));
    for (const Byte starts : chosen) candidates_ += starts == 0 ? 0 : layout_.population;
}

template class Population<float, cpu::Backend>;
template class Population<double, cpu::Backend>;
template class Population<float, cuda::Backend>;
template class Population<double, cuda::Backend>;

std::unique_ptr<Archipelago> make_still_population(Backend& backend, const Setup& setup) {
    return instantiate<Population>(backend, setup);
}

}  // namespace rookery
