#include "kernels/islands/best_search.hpp"

#include "kernels/islands/instantiate.hpp"
#include "kernels/islands/migration.hpp"

namespace rookery {

std::vector<BestSearch> declare_best_searches(Backend& backend, std::span<const Index> populations) {
    const Buffer<MemberState<float>> member_states(backend, populations.back(), [](Index member) {
        const Word32 random = RandomKey{1, 0}.block(Purpose::inspection, member).word[0];
        return MemberState<float>{{0, static_cast<float>(random)}, 0, 0};
    });
    const Buffer<Ranked<float>> winner(backend, 1);
    return on_device(backend, [&]<class Device>(Device& device) {
        std::vector<BestSearch> searches;
        for (const Index population : populations) {
            const typename Device::template Search<FindRanked<float>> find_best(device, {}, 1, population);
            searches.emplace_back([=, &device](int times) {
                for (int k = 0; k < times; ++k)
                    find_best({member_states.data(), population, winner.data()}, {0, 1});
                Ranked<float> best{};
                device.download(winner.whole(), &best);
                return best.index;
            });
        }
        return searches;
    });
}

Index bytes_of_a_member_state() { return sizeof(MemberState<float>); }

}  // namespace rookery
