#include "mpi/communicator.hpp"

#include <algorithm>
#include <cstring>
#include <limits>

#include "mpi/check.hpp"

namespace rookery::mpi {

Communicator::Communicator(MPI_Comm given) {
    if (given == MPI_COMM_NULL) return;
    MPI_Comm copy = MPI_COMM_NULL;
    ROOKERY_MPI_CHECK(MPI_Comm_dup(given, &copy));
    own(copy);
}

void Communicator::own(MPI_Comm comm) {
    comm_.reset(new MPI_Comm(comm), [](MPI_Comm* owned) {
        MPI_Comm_free(owned);
        delete owned;
    });
    ROOKERY_MPI_CHECK(MPI_Comm_set_errhandler(comm, MPI_ERRORS_RETURN));
    ROOKERY_MPI_CHECK(MPI_Comm_rank(comm, &rank_));
    ROOKERY_MPI_CHECK(MPI_Comm_size(comm, &size_));
}

Communicator Communicator::split(int colour) const {
    Communicator part;
    if (size_ == 1) return part;
    MPI_Comm comm = MPI_COMM_NULL;
    ROOKERY_MPI_CHECK(MPI_Comm_split(handle(), colour, rank_, &comm));
    part.own(comm);
    return part;
}

Communicator Communicator::node() const {
    Communicator part;
    if (size_ == 1) return part;
    MPI_Comm comm = MPI_COMM_NULL;
    ROOKERY_MPI_CHECK(MPI_Comm_split_type(handle(), MPI_COMM_TYPE_SHARED, rank_, MPI_INFO_NULL, &comm));
    part.own(comm);
    return part;
}

void Communicator::allgather_bytes(const void* mine, void* all, std::size_t bytes_each) const {
    if (size_ == 1) {
        std::memmove(all, mine, bytes_each);
        return;
    }
    if (bytes_each > std::numeric_limits<int>::max()) throw std::length_error("a gather is past MPI's 2 GiB");
    const int count = static_cast<int>(bytes_each);
    ROOKERY_MPI_CHECK(MPI_Allgather(mine, count, MPI_BYTE, all, count, MPI_BYTE, handle()));
}

std::vector<std::string> Communicator::allgather(const std::string& mine) const {
    const std::vector<std::size_t> sizes = allgather(mine.size());
    const std::size_t longest = std::ranges::max(sizes);
    std::string padded = mine;
    padded.resize(longest);
    std::string joined(longest * sizes.size(), '\0');
    allgather_bytes(padded.data(), joined.data(), longest);
    std::vector<std::string> all;
    for (std::size_t r = 0; r < sizes.size(); ++r) all.push_back(joined.substr(r * longest, sizes[r]));
    return all;
}

void Communicator::broadcast(std::span<std::byte> bytes, int root) const {
    if (size_ == 1) return;
    in_pieces(bytes.size(), [&](std::size_t offset, int count) {
        ROOKERY_MPI_CHECK(MPI_Bcast(&bytes[offset], count, MPI_BYTE, root, handle()));
    });
}

void Communicator::broadcast(std::string& text, int root) const {
    std::size_t size = text.size();
    broadcast(std::as_writable_bytes(std::span(&size, 1)), root);
    text.resize(size);
    broadcast(std::as_writable_bytes(std::span(text)), root);
}

void Communicator::send(std::span<const std::byte> bytes, int to) const {
    // A synchronous send keeps a quick rank from piling its pieces up in the receiver's memory.
    in_pieces(bytes.size(), [&](std::size_t offset, int count) {
        ROOKERY_MPI_CHECK(MPI_Ssend(&bytes[offset], count, MPI_BYTE, to, 0, handle()));
    });
}

void Communicator::receive(std::span<std::byte> bytes, int from) const {
    in_pieces(bytes.size(), [&](std::size_t offset, int count) {
        ROOKERY_MPI_CHECK(MPI_Recv(&bytes[offset], count, MPI_BYTE, from, 0, handle(), MPI_STATUS_IGNORE));
    });
}

std::optional<int> Communicator::waiting_sender() const {
    if (size_ == 1) return std::nullopt;
    int waits = 0;
    MPI_Status status{};
    ROOKERY_MPI_CHECK(MPI_Iprobe(MPI_ANY_SOURCE, 0, handle(), &waits, &status));
    return waits != 0 ? std::optional(status.MPI_SOURCE) : std::nullopt;
}

}  // namespace rookery::mpi
