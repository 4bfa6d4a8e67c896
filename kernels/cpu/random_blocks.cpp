// Random123 has no vector form of Philox, and the one that a compiler generates spends more time on shuffles
// than on arithmetic. Here each 32-bit word has a 64-bit lane, so its product needs no shuffle. The upper
// half of a lane holds leftover bits, which the multiplication ignores. A test checks the result against
// Random123's.
#include "kernels/cpu/random_blocks.hpp"

#include <cstring>

#ifdef __x86_64__
#include <immintrin.h>
#endif

namespace rookery::cpu {
namespace {

#ifdef __x86_64__
struct Avx2 {
    using Lanes = Word64 __attribute__((vector_size(32)));

    [[gnu::target("avx2")]] static void multiply(Lanes& lanes, Word32 factor) {
        lanes = Lanes(_mm256_mul_epu32(__m256i(lanes), _mm256_set1_epi64x(factor)));
    }

    [[gnu::target("avx2")]] static void interleave(const Lanes& low, const Lanes& high, Byte* out) {
        const Lanes blocks[]{__builtin_shufflevector(low, high, 0, 4, 1, 5),
                             __builtin_shufflevector(low, high, 2, 6, 3, 7)};
        std::memcpy(out, &blocks[0], sizeof(Lanes));
        std::memcpy(out + sizeof(Lanes), &blocks[1], sizeof(Lanes));
    }
};

struct Avx512 {
    using Lanes = Word64 __attribute__((vector_size(64)));

    [[gnu::target("avx512f")]] static void multiply(Lanes& lanes, Word32 factor) {
        lanes = Lanes(_mm512_maskz_mul_epu32(0xff, __m512i(lanes), _mm512_set1_epi64(factor)));
    }

    [[gnu::target("avx512f")]] static void interleave(const Lanes& low, const Lanes& high, Byte* out) {
        const Lanes blocks[]{__builtin_shufflevector(low, high, 0, 8, 1, 9, 2, 10, 3, 11),
                             __builtin_shufflevector(low, high, 4, 12, 5, 13, 6, 14, 7, 15)};
        std::memcpy(out, &blocks[0], sizeof(Lanes));
        std::memcpy(out + sizeof(Lanes), &blocks[1], sizeof(Lanes));
    }
};

template <class Processor>
void fill_in_lanes(Word64 key, Word64 stream, Range addresses, Byte* out) {
    using Lanes = typename Processor::Lanes;
    constexpr int width = sizeof(Lanes) / sizeof(Word64);
    constexpr int side_by_side = 2;  // Two independent chains hide the latency of the multiplications.
    constexpr Word64 low_half = 0xffffffff;
    Lanes address;
    for (int lane = 0; lane < width; ++lane) address[lane] = Word64(addresses.first + lane);

    for (Index done = 0; done < addresses.count; done += Index{side_by_side} * width) {
        Lanes words[side_by_side][4];
        for (auto& [a, b, c, d] : words) {
            a = address;
            b = address >> 32;
            c = Lanes{} + stream;
            d = c >> 32;
            address += width;
        }
        ROOKERY_UNROLL
        for (Word64 round = 0; round < philox_rounds; ++round) {
            for (auto& [a, b, c, d] : words) {
                Lanes first = a;
                Lanes second = c;
                Processor::multiply(first, PHILOX_M4x32_0);
                Processor::multiply(second, PHILOX_M4x32_1);
                a = second >> 32 ^ b ^ (key + round * PHILOX_W32_0);
                c = first >> 32 ^ d ^ ((key >> 32) + round * PHILOX_W32_1);
                b = second;
                d = first;
            }
        }
        for (const auto& [a, b, c, d] : words) {
            Processor::interleave((a & low_half) | b << 32, (c & low_half) | d << 32, out);
            out += 2 * sizeof(Lanes);
        }
    }
}
#endif

}  // namespace

void fill_random_blocks([[maybe_unused]] Simd simd, RandomKey random_key, Purpose purpose, Range addresses,
                        void* blocks) {
    auto* out = static_cast<Byte*>(blocks);
#ifdef __x86_64__
    const Word64 stream = random_key.stream(purpose);
    if (simd == Simd::avx512)
        return with_avx512([=] { fill_in_lanes<Avx512>(random_key.seed, stream, addresses, out); });
    if (simd == Simd::avx2)
        return with_avx2([=] { fill_in_lanes<Avx2>(random_key.seed, stream, addresses, out); });
#endif
    for (Index address = addresses.first; address < addresses.end(); ++address, out += sizeof(RandomBlock)) {
        const RandomBlock block = random_key.block(purpose, address);
        std::memcpy(out, &block, sizeof(block));
    }
}

}  // namespace rookery::cpu
