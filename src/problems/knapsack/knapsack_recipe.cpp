#include "src/problems/knapsack/knapsack_recipe.hpp"

#include <fmt/format.h>

#include <cmath>
#include <utility>

#include "kernels/core/random.hpp"

namespace rookery {

void write_knapsack(const KnapsackRecipe& recipe, const std::function<void(const std::string&)>& write) {
    const auto random = [&](Index row, Index item) {
        return RandomKey{recipe.seed, row}.block(Purpose::knapsack_recipe, item / 4).word[item % 4];
    };
    const auto weight = [&](Index constraint, Index item) {
        return 1 + below(random(constraint + 1, item), 1000);
    };
    const auto total_of = [](Index count, auto term) {
        Index total = 0;
        for (Index k = 0; k < count; ++k) total += term(k);
        return static_cast<double>(total);
    };
    std::string text = fmt::format("{} {} 0\n", recipe.items, recipe.constraints);
    const auto write_row = [&](Index count, auto number_at) {
        for (Index k = 0; k < count; ++k) {
            text += fmt::format_int(static_cast<Index>(number_at(k))).c_str();
            text += k % 20 == 19 || k + 1 == count ? '\n' : ' ';
            if (text.size() > 1 << 16) write(std::exchange(text, {}));
        }
    };

    write_row(recipe.items, [&](Index item) {
        const double total = total_of(recipe.constraints, [&](Index c) { return weight(c, item); });
        return total / static_cast<double>(recipe.constraints) + 500 * (random(0, item) * 0x1p-32);
    });
    for (Index c = 0; c < recipe.constraints; ++c)
        write_row(recipe.items, [&](Index item) { return weight(c, item); });
    write_row(recipe.constraints, [&](Index c) {
        return std::ceil(recipe.tightness *
                         total_of(recipe.items, [&](Index item) { return weight(c, item); }));
    });
    write(text);
}

}  // namespace rookery
