#include "kernels/cpu/launchers.hpp"

#include <algorithm>

namespace rookery::cpu {

void Sort::operator()(Contender* from, Contender* to, Span segments) const {
    backend_.share_out(segments, 16 * length_, [&](Span mine) {
        for (Index segment = mine.first; segment < mine.end(); ++segment) {
            Contender* first = from + segment * length_;
            std::nth_element(first, first + wanted_, first + length_);
            std::sort(first, first + wanted_);
            std::copy_n(first, wanted_, to + segment * length_);
        }
    });
}

}  // namespace rookery::cpu
