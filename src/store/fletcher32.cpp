#include "src/store/fletcher32.hpp"

#include <algorithm>
#include <array>
#include <cstring>

namespace rookery {

std::uint32_t fletcher32(std::span<const std::byte> bytes) {
    constexpr std::uint64_t modulus = 0xffff;
    constexpr std::size_t lanes = 16;
    constexpr std::size_t most_steps = 256;  // This keeps a lane's sums within 32 bits.
    std::uint64_t sum = 0;
    std::uint64_t sum_of_sums = 0;
    bool all_zero = true;

    std::array<std::uint16_t, lanes> words{};
    while (bytes.size() >= sizeof(words)) {
        std::array<std::uint32_t, lanes> lane_sum{};
        std::array<std::uint32_t, lanes> lane_sum_of_sums{};
        const std::size_t steps = std::min(most_steps, bytes.size() / sizeof(words));
        for (std::size_t step = 0; step < steps; ++step, bytes = bytes.subspan(sizeof(words))) {
            std::memcpy(words.data(), bytes.data(), sizeof(words));
            for (std::size_t lane = 0; lane < lanes; ++lane) {
                lane_sum[lane] += static_cast<std::uint16_t>(words[lane] << 8 | words[lane] >> 8);
                lane_sum_of_sums[lane] += lane_sum[lane];
            }
        }
        sum_of_sums += steps * lanes * sum;
        for (std::size_t lane = 0; lane < lanes; ++lane) {
            sum += lane_sum[lane];
            sum_of_sums += lanes * lane_sum_of_sums[lane] - lane * lane_sum[lane];
        }
        all_zero &= sum == 0;
        sum %= modulus;
        sum_of_sums %= modulus;
    }
    for (; bytes.size() >= 2; bytes = bytes.subspan(2)) {
        sum += std::to_integer<unsigned>(bytes[0]) << 8 | std::to_integer<unsigned>(bytes[1]);
        sum_of_sums += sum;
        all_zero &= sum == 0;
    }
    // HDF5 reduces a multiple of the modulus to the modulus itself. It gives 0 only if all the data is zero.
    const auto reduced = [](std::uint64_t x) {
        return static_cast<std::uint32_t>((x + modulus - 1) % modulus + 1);
    };
    return all_zero ? 0 : reduced(sum_of_sums) << 16 | reduced(sum);
}

}  // namespace rookery
