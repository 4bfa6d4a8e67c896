// Host memory for a copy of a rank's state. It is kept from one save to the next, since the first touch of a
// page takes longer than a copy into it.
#pragma once

#include <cstddef>
#include <thread>

#include "kernels/backend/backend.hpp"
#include "mpi/communicator.hpp"

namespace rookery {

class CopyMemory {
  public:
    /// It takes no memory yet, and never more than `most_bytes`.
    explicit CopyMemory(Index most_bytes) : most_bytes_(most_bytes) {}
    CopyMemory(const CopyMemory&) = delete;
    CopyMemory& operator=(const CopyMemory&) = delete;
    ~CopyMemory();

    /// Returns whether every rank now has the bytes that it asks for. If one has not, none keeps any. This
    /// call is collective.
    bool reserve(Index bytes, const mpi::Communicator& ranks);

    /// Touches the pages on another thread, and then pins them for the back end's downloads. It does nothing
    /// if that is done or under way. The next call of reserve() cuts it short.
    void start_touching(const Backend& backend);

    std::byte* data() const { return first_; }

  private:
    void stop_touching() { toucher_ = {}; }
    void release();

    Index most_bytes_;
    std::byte* first_ = nullptr;
    std::size_t size_ = 0;
    bool is_touched_ = false;
    std::shared_ptr<void> pin_;
    std::jthread toucher_;
};

}  // namespace rookery
