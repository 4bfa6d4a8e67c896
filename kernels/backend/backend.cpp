#include "kernels/backend/backend.hpp"

namespace rookery {
namespace {

constexpr Index fill_piece_bytes = Index{1} << 23;

}  // namespace

const Backend::Memory& Backend::declare(Index bytes, Placement placement, Filler filler) {
    ROOKERY_ASSERT(bytes >= 0);
    declared_.push_back({bytes, placement, std::move(filler)});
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
        } else {
            zero(buffer.memory.get(), buffer.bytes);
        }
    }
    wait();
}

void Backend::fill(const Declared& buffer) {
    std::vector<std::byte> piece(static_cast<std::size_t>(least(buffer.bytes, fill_piece_bytes)));
    for (Index first = 0; first < buffer.bytes; first += fill_piece_bytes) {
        const Index bytes = least(fill_piece_bytes, buffer.bytes - first);
        buffer.filler({first, bytes}, piece.data());
        upload(piece.data(), {buffer.memory.get() + first, bytes, bytes, 1});
    }
}

}  // namespace rookery
