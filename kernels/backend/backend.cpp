#include "kernels/backend/backend.hpp"

#include <algorithm>

namespace rookery {
namespace {

constexpr Index fill_piece_bytes = Index{1} << 23;

}  // namespace

const Backend::Memory& Backend::declare(Index count, Index element_bytes, Placement placement,
                                        Filler filler) {
    ROOKERY_ASSERT(count >= 0);
    declared_.push_back({count * element_bytes, element_bytes, placement, std::move(filler)});
    return declared_.back().memory;
}

Index Backend::declared_bytes() const {
    Index total = 0;
    for (const Declared& buffer : declared_) total += buffer.bytes;
    return total;
}

void Backend::commit() {
    prepare();
    has_committed_ = true;
    for (Declared& buffer : declared_) {
        if (buffer.bytes == 0 || buffer.memory) continue;
        buffer.memory = allocate(buffer.bytes, buffer.placement);
        if (buffer.filler) {
            fill(buffer);
        } else if (buffer.placement == Placement::host) {
            std::fill_n(buffer.memory.get(), buffer.bytes, std::byte{});
        } else {
            zero(buffer.memory.get(), buffer.bytes);
        }
    }
    wait();
}

void Backend::fill(const Declared& buffer) {
    const Index element_bytes = buffer.element_bytes;
    const Index piece_bytes = divide_up(fill_piece_bytes, element_bytes) * element_bytes;
    std::vector<std::byte> piece(static_cast<std::size_t>(least(buffer.bytes, piece_bytes)));
    for (Index first = 0; first < buffer.bytes; first += piece_bytes) {
        const Index bytes = least(piece_bytes, buffer.bytes - first);
        buffer.filler({first / element_bytes, bytes / element_bytes}, piece.data());
        upload(piece.data(), {buffer.memory.get() + first, bytes, bytes, 1});
    }
}

}  // namespace rookery
