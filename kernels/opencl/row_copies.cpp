#include "kernels/opencl/row_copies.hpp"

#include <algorithm>

namespace rookery::opencl {
namespace {

/// OpenCL cannot skip the gaps between rows of shared virtual memory. So the rows travel with their gaps, in
/// pieces of about this size.
constexpr Index piece_bytes = Index{1} << 22;

bool has_gaps(const Strided& rows) { return rows.rows > 1 && rows.pitch != rows.row_bytes; }

/// Calls transfer(piece, packed) for each piece, where `packed` is the place of its rows on the host.
template <class HostByte, class Transfer>
void in_pieces(const Strided& all, HostByte* packed, const Transfer& transfer) {
    const Index step = has_gaps(all) ? divide_up(piece_bytes, all.pitch) : all.rows;
    for (Index row = 0; row < all.rows; row += step) {
        transfer({all.first + row * all.pitch, all.pitch, all.row_bytes, least(step, all.rows - row)},
                 packed + row * all.row_bytes);
    }
}

std::vector<std::byte> download_with_gaps(Queue& queue, const Strided& rows) {
    std::vector<std::byte> gapped(to_size((rows.rows - 1) * rows.pitch + rows.row_bytes));
    queue.copy(rows.first, gapped.data(), std::ssize(gapped));
    queue.wait();
    return gapped;
}

}  // namespace

void upload_rows(Queue& queue, const void* from, const Strided& to) {
    in_pieces(to, static_cast<const std::byte*>(from), [&](const Strided& piece, const std::byte* packed) {
        if (!has_gaps(piece)) return queue.copy(packed, piece.first, piece.rows * piece.row_bytes);
        std::vector<std::byte> gapped = download_with_gaps(queue, piece);
        for (Index row = 0; row < piece.rows; ++row)
            std::copy_n(packed + row * piece.row_bytes, piece.row_bytes, gapped.data() + row * piece.pitch);
        queue.copy(gapped.data(), piece.first, std::ssize(gapped));
        queue.wait();
    });
    queue.wait();
}

void download_rows(Queue& queue, const Strided& from, void* to) {
    in_pieces(from, static_cast<std::byte*>(to), [&](const Strided& piece, std::byte* packed) {
        if (!has_gaps(piece)) return queue.copy(piece.first, packed, piece.rows * piece.row_bytes);
        const std::vector<std::byte> gapped = download_with_gaps(queue, piece);
        for (Index row = 0; row < piece.rows; ++row)
            std::copy_n(gapped.data() + row * piece.pitch, piece.row_bytes, packed + row * piece.row_bytes);
    });
    queue.wait();
}

}  // namespace rookery::opencl
