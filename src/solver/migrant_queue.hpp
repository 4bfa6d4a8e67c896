// Holds the migrants of the last `islands.lag` epochs while they are on the way. Those that cross to another
// rank go through the host's memory, where the communicator can carry them while the islands work.
#pragma once

#include <deque>

#include "kernels/islands/archipelago.hpp"
#include "kernels/islands/setup.hpp"
#include "src/solver/counted_collectives.hpp"

namespace rookery {

struct PlacedArray {
    StateArray array;
    bool on_host;  ///< Otherwise it lies in the back end's memory.
};

/// Every epoch's end calls send(), then deliver_oldest() once that holds migrants, and then drop_oldest().
class MigrantQueue {
  public:
    /// This only declares its buffers.
    MigrantQueue(Backend& backend, Archipelago& islands, const IslandSetup& setup, Index lag);
    MigrantQueue(const MigrantQueue&) = delete;
    MigrantQueue& operator=(const MigrantQueue&) = delete;

    /// It is collective once the queue is connected.
    ~MigrantQueue();

    /// Takes the ranks that hold the same coordinates of different islands. Without them, it works alone.
    void connect(std::unique_ptr<mpi::Communicator> ranks) { ranks_ = std::move(ranks); }

    /// Sends each island's migrants round the ring, or else offers those of this rank's leader, of which all
    /// ranks keep the best leader's. It is collective, but waits for no other rank.
    void send(const Ranked<double>& own_leader);

    /// Waits for the migrants that were sent `lag` epochs ago, and offers them to the islands.
    void deliver_oldest();
    void drop_oldest();

    void poll();

    /// Waits until all the migrants are on their ranks, but leaves them in the queue.
    void receive_all();

    /// Returns the migrants by the island that they go to. They must all have been received.
    std::vector<PlacedArray> state();

    Traffic traffic() const { return ranks_->size() > 1 ? traffic_ : Traffic{}; }

  private:
    /// The migrants of one epoch.
    struct Slot {
        Buffer<std::byte> rows;      ///< They lie as Archipelago::immigrate() takes them.
        Buffer<std::byte> arriving;  ///< It starts with the leader's key, unless there is a ring.
        Buffer<std::byte> leaving;   ///< Only a ring needs it.
        Index leader = 0;            ///< The island that they come from, unless there is a ring.
        std::unique_ptr<mpi::Pending> transfer = {};
    };

    void begin_transfer(Slot& slot);
    void receive(Slot& slot);

    /// Returns the place of one island's migrants, whose rows follow each other from `first` on.
    Strided one_island_at(std::byte* first) const { return {first, island_bytes_, island_bytes_, 1}; }

    Backend& backend_;
    Archipelago& islands_;
    const IslandSetup& setup_;
    Index row_bytes_;
    Index island_bytes_;
    Index key_bytes_;
    std::unique_ptr<mpi::Communicator> ranks_ = mpi::make_serial_communicator();
    std::deque<Slot> slots_;  ///< The oldest is first. The last is spare between the ends of epochs.
    Traffic traffic_;
};

}  // namespace rookery
