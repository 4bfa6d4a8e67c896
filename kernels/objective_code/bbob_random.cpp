#include "kernels/objective_code/bbob_random.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <numbers>
#include <numeric>
#include <utility>

namespace rookery::bbob {

std::vector<double> Draws::uniforms(Index count, Index seed) const {
    constexpr Index modulus = 2147483647;
    constexpr int discarded = 8;
    const auto next = [&seed] { return seed = seed % modulus * 16807 % modulus; };
    for (int k = 0; k < discarded; ++k) next();
    std::array<Index, 32> shuffled{};
    std::generate(shuffled.rbegin(), shuffled.rend(), next);

    std::vector<double> numbers(static_cast<std::size_t>(count));
    Index drawn = shuffled[0];
    for (std::size_t i = 0; i < numbers.size(); ++i) {
        check_now_and_then(i);
        drawn = std::exchange(shuffled[static_cast<std::size_t>(drawn / 67108865)], next());
        numbers[i] = static_cast<double>(drawn) / modulus;
    }
    return numbers;
}

std::vector<double> Draws::normals(Index count, Index seed) const {
    std::vector<double> numbers = uniforms(2 * count, seed);
    const std::size_t half = numbers.size() / 2;
    // These are the C library's functions, as in COCO. Gram-Schmidt would magnify any other rounding.
    for (std::size_t i = 0; i < half; ++i) {
        check_now_and_then(i);
        numbers[i] =
            std::sqrt(-2 * std::log(numbers[i])) * std::cos(2 * std::numbers::pi * numbers[half + i]);
    }
    numbers.resize(half);
    numbers.shrink_to_fit();
    return numbers;
}

std::vector<double> Draws::permutation(Index count, Index seed) const {
    const std::vector<double> keys = uniforms(count, seed);
    std::vector<double> order(keys.size());
    std::iota(order.begin(), order.end(), 0.0);
    std::ranges::stable_sort(order, {}, [&](double i) { return keys[static_cast<std::size_t>(i)]; });
    return order;
}

Matrix Draws::rotation(Index size, Index seed) const {
    Matrix columns{size, size, normals(size * size, seed)};
    // Modified Gram-Schmidt, with its sums in COCO's order.
    for (Index j = 0; j < size; ++j) {
        check_stop_();
        double* column = columns.cells.data() + j * size;
        for (const double* done = columns.cells.data(); done != column; done += size) {
            const double overlap = std::inner_product(done, done + size, column, 0.0);
            for (Index i = 0; i < size; ++i) column[i] -= overlap * done[i];
        }
        const double length = std::sqrt(std::inner_product(column, column + size, column, 0.0));
        for (Index i = 0; i < size; ++i) column[i] /= length;
    }
    return columns;
}

}  // namespace rookery::bbob
