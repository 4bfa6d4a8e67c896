#include "kernels/cpu/launchers.hpp"

#include <algorithm>

namespace rookery::cpu {

void Sort::operator()(SortKey* from, SortKey* to, Range segments) const {
    backend_.share_out(segments, 16 * length_, [&](Range mine) {
        for (Index segment = mine.first; segment < mine.end(); ++segment) {
            SortKey* first = from + segment * length_;
            std::nth_element(first, first + wanted_, first + length_);
            std::sort(first, first + wanted_);
            std::copy_n(first, wanted_, to + segment * length_);
        }
    });
}

}  // namespace rookery::cpu
