#pragma once

#include "kernels/islands/algorithm.hpp"

namespace rookery::nsga {

/// This is all that sets NSGA-III apart from NSGA-II.
enum class Spread { by_crowding, by_niches };

struct Options {
    bool adapts;
    double crossover;
    double crossover_index;
    double mutation;
    double mutation_index;

    static Options of(const Parameters& parameters);
};

std::vector<Key> keys_of(Spread spread);

void resolve(Spread spread, const Problem& problem, Parameters& parameters);

}  // namespace rookery::nsga
