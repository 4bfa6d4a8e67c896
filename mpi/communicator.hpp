// A communicator for host data. Except for those between two ranks, every rank must make each call.
#pragma once

#include <mpi.h>

#include <algorithm>
#include <cstddef>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <type_traits>
#include <vector>

namespace rookery::mpi {

class Communicator {
  public:
    /// Duplicates the communicator. MPI_COMM_NULL stands for this process alone, which then never calls MPI.
    explicit Communicator(MPI_Comm given = MPI_COMM_NULL);

    int rank() const { return rank_; }
    int size() const { return size_; }
    bool is_root() const { return rank_ == 0; }
    MPI_Comm handle() const { return comm_ ? *comm_ : MPI_COMM_NULL; }

    /// The ranks that give the same colour, in their present order.
    Communicator split(int colour) const;

    /// The ranks that share this one's memory.
    Communicator node() const;

    template <class T>
    std::vector<T> allgather(const T& mine) const {
        static_assert(std::is_trivially_copyable_v<T>);
        std::vector<T> all(static_cast<std::size_t>(size_), mine);
        allgather_bytes(&mine, all.data(), sizeof(T));
        return all;
    }

    std::vector<std::string> allgather(const std::string& mine) const;
    void allgather_bytes(const void* mine, void* all, std::size_t bytes_each) const;

    /// Whether the condition holds on any rank.
    bool any(bool condition) const { return std::ranges::max(allgather(int{condition})) != 0; }

    void broadcast(std::span<std::byte> bytes, int root = 0) const;
    void broadcast(std::string& text, int root = 0) const;

    void send(std::span<const std::byte> bytes, int to) const;
    void receive(std::span<std::byte> bytes, int from) const;

    /// A rank whose send() waits for this one, if there is any.
    std::optional<int> waiting_sender() const;

  private:
    void own(MPI_Comm comm);

    std::shared_ptr<MPI_Comm> comm_;
    int rank_ = 0;
    int size_ = 1;
};

/// Calls piece(offset, count) on pieces of a buffer that are small enough for MPI's int counts.
template <class Piece>
void in_pieces(std::size_t bytes, Piece piece) {
    constexpr std::size_t most = std::size_t{1} << 30;
    for (std::size_t offset = 0; offset < bytes; offset += most) {
        piece(offset, static_cast<int>(bytes - offset < most ? bytes - offset : most));
    }
}

}  // namespace rookery::mpi
