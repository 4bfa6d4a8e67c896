#include "src/store/chunks.hpp"

namespace rookery {

Chunks::Chunks(const DistributedArray& array, Index most_bytes)
    : whole_(array.shape()), chunk_(whole_.size(), 1), has_columns_(array.columns.has_value()) {
    Index room = most_bytes / bytes_of(array.element);
    for (std::size_t axis = whole_.size(); axis-- > 0;) {
        // The chunks are made nearly equal, since the last is stored at full size however little of it is
        // used.
        const Index length = greatest<Index>(whole_[axis], 1);
        chunk_[axis] = divide_up(length, divide_up(length, room));
        if (chunk_[axis] < length) break;
        room /= length;
    }
}

Index Chunks::count() const {
    Index count = 1;
    for (std::size_t axis = 0; axis < whole_.size(); ++axis) count *= divide_up(whole_[axis], chunk_[axis]);
    return count;
}

hdf5::Hyperslab Chunks::block(Index number) const {
    hdf5::Hyperslab block{whole_, whole_};
    for (std::size_t axis = whole_.size(); axis-- > 0;) {
        const Index along = divide_up(whole_[axis], chunk_[axis]);
        block.first[axis] = number % along * chunk_[axis];
        block.count[axis] = least(chunk_[axis], whole_[axis] - block.first[axis]);
        number /= along;
    }
    return block;
}

Patch Chunks::patch(const hdf5::Hyperslab& block) const {
    Patch patch{{0, 1}, has_columns_ ? Range{block.first.back(), block.count.back()} : Range{0, 1}};
    for (std::size_t axis = 0; axis < whole_.size() - (has_columns_ ? 1 : 0); ++axis) {
        patch.rows = {patch.rows.first * whole_[axis] + block.first[axis],
                      patch.rows.count * block.count[axis]};
    }
    return patch;
}

Patch overlap(const Patch& a, const Patch& b) {
    const auto common = [](Range x, Range y) -> Range {
        const Index first = greatest(x.first, y.first);
        return {first, greatest<Index>(least(x.end(), y.end()) - first, 0)};
    };
    return {common(a.rows, b.rows), common(a.columns, b.columns)};
}

}  // namespace rookery
