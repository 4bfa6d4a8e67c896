// The cuckoo algorithm's configuration keys.
#pragma once

#include "kernels/islands/setup.hpp"

namespace rookery::cuckoo {

struct Options {
    Index first_size;
    Index migrants;
    Index least_eggs;
    Index most_eggs;
    double alpha;  ///< It is 0 for the adaptive radius.
    double killed_share;
    int clusters;
    Index rounds;
    double motion;
    double tolerance;
};

std::vector<Key> keys();

/// See Algorithm::resolve.
void resolve(const Problem& problem, Parameters& parameters);

/// See Algorithm::first_population.
Index first_population(const Parameters& parameters);

Options options_of(const IslandSetup& setup);

}  // namespace rookery::cuckoo
