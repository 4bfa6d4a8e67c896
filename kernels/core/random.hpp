// Random numbers are addressed by seed, purpose, iteration, global member and coordinate. So they never
// depend on which rank or thread asks for them, or in what order.
#pragma once

#define R123_USE_SSE 0  // Its vector types are not needed, and their headers are slow to compile.
#include <Random123/philox.h>

#include "kernels/core/layout.hpp"
#include "kernels/core/real.hpp"

namespace rookery {

/// Each use of randomness has its own stream. Add new purposes at the end, because renumbering would change
/// the result of every seed.
enum class Purpose : Word32 {
    shift,
    start_position,
    start_velocity,
    pso_pull,
    pso_redraw,
    pso_informants,
    inspection,
    de_crossover,
    de_choices,
    cooperative_cut,
    cooperative_swarm,
    binary_start,
    binary_flight,
    binary_walk,
    knapsack_recipe,
    cuckoo_count,
    cuckoo_egg,
    cuckoo_migration,
    cma_sample,
    cma_restart,
    cma_mean,
    hopping_move,
    hopping_accept,
    decomposition_move,
    decomposition_restart,
    nsga_parents,
    nsga_crossover,
    nsga_mutation,
    nsga_niches,
};

/// This is the smallest number of rounds at which Philox4x32 passes BigCrush (Salmon and others 2011).
inline constexpr unsigned philox_rounds = 7;

struct RandomBlock {
    Word32 word[4];
};

template <unsigned Rounds = philox_rounds>
ROOKERY_FN RandomBlock philox(Word64 key, Word64 low, Word64 high) {
    const philox4x32_ctr_t out =
        philox4x32_R(Rounds, {{Word32(low), Word32(low >> 32), Word32(high), Word32(high >> 32)}},
                     {{Word32(key), Word32(key >> 32)}});
    return {{out.v[0], out.v[1], out.v[2], out.v[3]}};
}

/// The iteration and the purpose share one word of the counter, and the purpose takes its top byte.
inline constexpr int iteration_bits = 56;

/// Identifies the random numbers of one iteration of one run.
struct RandomKey {
    Word64 seed;
    Index iteration;

    constexpr Word64 stream(Purpose purpose) const {
        return Word64(purpose) << iteration_bits | Word64(iteration);
    }

    ROOKERY_FN RandomBlock block(Purpose purpose, Index address) const {
        return philox(seed, Word64(address), stream(purpose));
    }
};

/// Returns the address of the random block for the first pack of a member's row. Later packs use the
/// following addresses.
template <class Real>
constexpr Index row_address(const Layout& layout, Index member) {
    return layout.global_member(member) * divide_up(layout.dimensions, pack_size<Real>) +
           layout.first / pack_size<Real>;
}

/// Maps a random word to an integer in [0, count). The count may be up to 2^32.
ROOKERY_FN Index below(Word32 word, Index count) { return Index((Word64(word) * Word64(count)) >> 32); }

/// One coordinate's part of its pack's random block, which has as many bits as a Real. The conversions put
/// the bits under a fixed exponent, because that is exact and vectorises on every processor.
template <class Real>
struct Draw;

template <>
struct Draw<float> {
    Word32 bits;

    static ROOKERY_FN Draw of(const RandomBlock& block, int place) { return {block.word[place]}; }

    /// Returns a number in [0, 1) with 23 random bits.
    ROOKERY_FN float uniform() const { return bits_as<float>(0x3f800000U | bits >> 9) - 1; }

    /// first() and second() return independent numbers in [0, scale), with 16 random bits each.
    ROOKERY_FN float first(float scale) const {
#ifdef __CUDACC_RTC__
        // One instruction does the masking below.
        return scaled(__byte_perm(bits, two_to_23, 0x7610), scale);
#else
        return scaled((bits & 0xffffU) | two_to_23, scale);
#endif
    }
    ROOKERY_FN float second(float scale) const { return scaled(bits >> 16 | two_to_23, scale); }

  private:
    static constexpr Word32 two_to_23 = 0x4b000000U;

    static ROOKERY_FN float scaled(Word32 raised_half, float scale) {
        return math::fma(bits_as<float>(raised_half), scale * 0x1p-16F, scale * -0x1p7F);
    }
};

template <>
struct Draw<double> {
    Word64 bits;

    static ROOKERY_FN Draw of(const RandomBlock& block, int place) {
        const int low = 2 * place;
        return {Word64(block.word[low + 1]) << 32 | block.word[low]};
    }

    /// Returns a number in [0, 1) with 52 random bits.
    ROOKERY_FN double uniform() const { return bits_as<double>(0x3ff0000000000000ULL | bits >> 12) - 1; }

    /// first() and second() return independent numbers in [0, scale), with 32 random bits each.
    ROOKERY_FN double first(double scale) const { return scaled(bits & 0xffffffffULL, scale); }
    ROOKERY_FN double second(double scale) const { return scaled(bits >> 32, scale); }

  private:
    static ROOKERY_FN double scaled(Word64 half, double scale) {
        return math::fma(bits_as<double>(0x4330000000000000ULL | half), scale * 0x1p-32, scale * -0x1p20);
    }
};

/// Returns a uniform random number in [lower, upper].
template <class Real>
ROOKERY_FN Real between(Real lower, Real upper, Draw<Real> draw) {
    return math::at_most(math::fma(draw.uniform(), upper - lower, lower), upper);
}

}  // namespace rookery
