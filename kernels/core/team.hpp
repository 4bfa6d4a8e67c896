// A *team* is the threads that work on one item together. It is a warp on a GPU (see
// cuda/device/warp.cuh), and one thread on the CPU or on an OpenCL device that has no warps. All of a team's
// threads must make each call, and all get its result.
#pragma once

#include "kernels/core/portable.hpp"

namespace rookery {

struct SingleThread {
    static constexpr Index rank() { return 0; }
    static constexpr Index size() { return 1; }

    /// Afterwards each thread sees what the others wrote before.
    static ROOKERY_FN void sync() {}

    static constexpr bool any(bool condition) { return condition; }
    static constexpr int lowest(int number) { return number; }

    /// Returns the number that the thread of this rank has passed.
    template <class T>
    static constexpr T of_rank(int /*rank*/, T number) {
        return number;
    }

    /// Joins the threads' values. Only an exact join gives the same result on every kind of team.
    template <class T, class Join>
    static constexpr T across(T value, Join /*join*/) {
        return value;
    }

    template <class T>
    static constexpr T sum(T number) {
        return number;
    }

    /// Sets totals[k], for k < count, to the sum of term(k, i) over i < length. Every kind of team rounds
    /// alike, because term i goes to accumulator i % 32, and the accumulators are then added by repeated
    /// halving.
    template <class Real, int Most, class Term>
    static ROOKERY_FN void sums(Real (&totals)[Most], int count, Index length, Term term) {
        constexpr int accumulators = 32;
        for (int k = 0; k < count; ++k) {
            Real accumulator[accumulators] = {};
            Index first = 0;
            for (; first + accumulators <= length; first += accumulators) {
                for (int s = 0; s < accumulators; ++s) accumulator[s] += term(k, first + s);
            }
            for (int s = 0; s < length - first; ++s) accumulator[s] += term(k, first + s);
            ROOKERY_UNROLL
            for (int half = accumulators / 2; half > 0; half /= 2) {
                for (int s = 0; s < half; ++s) accumulator[s] += accumulator[s + half];
            }
            totals[k] = accumulator[0];
        }
    }

    /// Joins term(i) for i < length, in the order that sums() has.
    template <class T, class Term, class Join>
    static ROOKERY_FN T fold(T identity, Index length, Term term, Join join) {
        constexpr int accumulators = 32;
        T accumulator[accumulators];
        for (T& one : accumulator) one = identity;
        for (Index i = 0; i < length; ++i)
            accumulator[i % accumulators] = join(accumulator[i % accumulators], term(i));
        for (int half = accumulators / 2; half > 0; half /= 2) {
            for (int s = 0; s < half; ++s) accumulator[s] = join(accumulator[s], accumulator[s + half]);
        }
        return accumulator[0];
    }

    /// Each thread adds its amount to numbers[index], unless its index is negative. Threads may share an
    /// index, and the order of their additions depends on the kind of team but never on timing.
    template <class Real>
    static ROOKERY_FN void add_at(Real* numbers, int index, Real amount) {
        if (index >= 0) numbers[index] += amount;
    }

    /// Returns the word whose k-th bit is bit_at(k). Exactly one thread calls bit_at for each k.
    template <class BitAt>
    static ROOKERY_FN Word32 word_of(BitAt bit_at) {
        Word32 word = 0;
        for (int k = 0; k < 32; ++k) word |= Word32(bit_at(k)) << k;
        return word;
    }
};

}  // namespace rookery
