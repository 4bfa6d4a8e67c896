#pragma once

#include "kernels/islands/algorithm.hpp"

namespace rookery::nsga {

/// NSGA-II (Deb, Pratap, Agarwal and Meyarivan 2002). A child that leaves the box is put on its edge, and a
/// member whose values repeat another's ranks after all the distinct feasible ones.
Algorithm nsga2();

/// NSGA-III (Deb and Jain 2014), with the same two differences. Its parents are chosen by tournaments, its
/// niches fill evenly only on average once each has a member, and each generation is normalised afresh.
Algorithm nsga3();

}  // namespace rookery::nsga
