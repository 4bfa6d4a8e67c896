#include "kernels/algorithms/nsga/directions.hpp"

#include <cmath>
#include <numeric>

namespace rookery::nsga {
namespace {

struct Lattice {
    Index divisions = 0;
    Index points = 0;
};

Lattice finest_lattice(Index objectives, Index most) {
    if (objectives == 2 && most >= 2) return {most - 1, most};
    Lattice finest;
    for (Lattice next{1, objectives}; next.points <= most;) {
        finest = next;
        ++next.divisions;
        next.points = next.points * (next.divisions + objectives - 1) / next.divisions;
    }
    return finest;
}

/// Steps to the next way of sharing out the same total, and returns false after the last.
bool next_shares(std::vector<Index>& shares) {
    std::size_t k = 0;
    while (shares[k] == 0) ++k;
    if (k + 1 == shares.size()) return false;
    const Index held = shares[k];
    shares[k] = 0;
    shares[0] = held - 1;
    ++shares[k + 1];
    return true;
}

}  // namespace

Directions::Directions(Index objectives, Index most) : objectives_(objectives) {
    const Lattice outer = finest_lattice(objectives, most);
    const Lattice inner =
        outer.divisions < objectives ? finest_lattice(objectives, most - outer.points) : Lattice{};
    outer_divisions_ = outer.divisions;
    inner_divisions_ = inner.divisions;
    count_ = outer.points + inner.points;
}

std::vector<double> Directions::components() const {
    const auto size = static_cast<std::size_t>(objectives_);
    const auto count = static_cast<std::size_t>(count_);
    std::vector<double> all(size * count);
    std::vector<double> point(size);
    std::size_t direction = 0;
    const auto add_lattice = [&](Index divisions, double width) {
        std::vector<Index> shares(size);
        shares[0] = divisions;
        for (bool has_more = divisions > 0; has_more; has_more = next_shares(shares), ++direction) {
            for (std::size_t k = 0; k < size; ++k) {
                point[k] = width * static_cast<double>(shares[k]) / static_cast<double>(divisions) +
                           (1 - width) / static_cast<double>(size);
            }
            const double length =
                std::sqrt(std::inner_product(point.begin(), point.end(), point.begin(), 0.0));
            for (std::size_t k = 0; k < size; ++k) all[k * count + direction] = point[k] / length;
        }
    };
    add_lattice(outer_divisions_, 1);
    add_lattice(inner_divisions_, 0.5);
    return all;
}

}  // namespace rookery::nsga
