// The ranks of a job, as the rest of Rookery sees them. Nothing here needs MPI: mpi_communicator.hpp has the
// implementation that does.
#pragma once

#include <algorithm>
#include <memory>
#include <optional>
#include <span>
#include <stdexcept>
#include <string>
#include <type_traits>
#include <vector>

#include "mpi/collectives.hpp"
#include "mpi/summary.hpp"

namespace rookery::mpi {

/// This is thrown on every rank at once, with the same content.
class SharedFailure : public std::runtime_error {
  public:
    SharedFailure(int status, const std::string& message) : std::runtime_error(message), status_(status) {}

    int status() const { return status_; }

  private:
    int status_;
};

/// A collective that has begun. Its buffers must be left alone until wait() has returned.
class Pending {
  public:
    Pending() = default;
    Pending(const Pending&) = delete;
    Pending& operator=(const Pending&) = delete;
    virtual ~Pending() = default;

    /// Helps it along without waiting. An MPI library may take a collective's next step only during a call.
    virtual void poll() = 0;
    virtual void wait() = 0;
};

/// It carries data in the host's memory. Every rank must make each call, except for those between two ranks.
class Communicator : public Collectives {
  public:
    virtual int rank() const = 0;
    virtual int size() const = 0;
    bool is_root() const { return rank() == 0; }

    /// Returns the ranks that give the same colour, in their present order.
    virtual std::unique_ptr<Communicator> split(int colour) const = 0;

    /// Returns the ranks that share this one's memory.
    virtual std::unique_ptr<Communicator> node() const = 0;

    template <class T>
    std::vector<T> allgather(const T& own) const {
        static_assert(std::is_trivially_copyable_v<T>);
        std::vector<T> all(static_cast<std::size_t>(size()), own);
        allgather_bytes(&own, all.data(), sizeof(T));
        return all;
    }

    std::vector<std::string> allgather(const std::string& own) const;

    /// Returns the ranks' lists one after another. length_of(rank) must be the length of that rank's list.
    template <class T, class LengthOf>
    std::vector<T> concatenate(std::vector<T> own, LengthOf length_of) const {
        static_assert(std::is_trivially_copyable_v<T>);
        std::vector<std::size_t> lengths;
        lengths.reserve(static_cast<std::size_t>(size()));
        for (int other = 0; other < size(); ++other)
            lengths.push_back(static_cast<std::size_t>(length_of(other)));
        own.resize(std::ranges::max(lengths));
        std::vector<T> padded(own.size() * lengths.size());
        allgather_bytes(own.data(), padded.data(), own.size() * sizeof(T));
        std::vector<T> all;
        for (const T* first = padded.data(); const std::size_t length : lengths) {
            all.insert(all.end(), first, first + length);
            first += own.size();
        }
        return all;
    }

    /// Returns whether the condition holds on any rank.
    bool any(bool condition) const { return summarise({.sums = {condition ? 1 : 0}}).sums[0] > 0; }

    /// Begins to replace this rank's summary by that of all ranks, in one collective whose size is fixed. It
    /// serves as check_all_ranks() too. The next collective of this communicator first waits for it, so it
    /// alone may be dropped without a wait().
    virtual std::unique_ptr<Pending> begin_summary(Summary& summary) const = 0;

    Summary summarise(Summary own) const {
        begin_summary(own)->wait();
        return own;
    }

    /// Begins to send to the next rank around the ring, and to receive as much from the rank before.
    virtual std::unique_ptr<Pending> begin_ring_shift(std::span<const std::byte> out,
                                                      std::span<std::byte> in) const = 0;

    /// Begins to replace every rank's entry by the one with the least key. An entry is a whole number of
    /// 8-byte words, and starts with an OrderKey that no other entry has.
    virtual std::unique_ptr<Pending> begin_keep_least(std::span<std::byte> entry) const = 0;

    virtual void broadcast_bytes(std::span<std::byte> bytes, int root) const = 0;
    void broadcast(std::string& text, int root = 0) const;

    virtual void send(std::span<const std::byte> bytes, int to) const = 0;
    virtual void receive(std::span<std::byte> bytes, int from) const = 0;

    /// Returns a rank whose send() is waiting for this one, if there is any.
    virtual std::optional<int> waiting_sender() const = 0;

    /// Says that this rank is well, and throws SharedFailure if another is not. Call it after any stretch of
    /// work that may fail on some ranks only, and before the next collective.
    void check_all_ranks() const { summarise({}); }

    /// Meets the other ranks at their next summary or fail(), and throws the failure of the lowest
    /// failing rank as a SharedFailure. If they do not come in time, they must be waiting for this rank in
    /// another collective. It then prints the message and aborts the job.
    virtual void fail(int status, const std::string& message) const = 0;
};

/// Both return a communicator of this process alone. Any number of threads may use one at once.
const Communicator& serial_communicator();
std::unique_ptr<Communicator> make_serial_communicator();

}  // namespace rookery::mpi
