// Deals a host objective's points to the workers of all ranks, as they come free. Every rank holds the same
// queue, and the ranks share their workers' reports in short rounds. So each can tell which points its own
// workers are to take, and only the answers are sent.
#pragma once

#include <functional>

#include "kernels/system/stopwatch.hpp"
#include "mpi/communicator.hpp"
#include "src/problems/host/call.hpp"
#include "src/problems/host/scorer_threads.hpp"

namespace rookery {

/// The time that points take. It is the same on every rank.
struct Pace {
    Index points = 0;  ///< Each worker's first point is left out, since its time includes the start-up.
    double seconds = 0;
    double recent_seconds = 0;  ///< The time of one point. It rises at once, and falls slowly.

    double mean_seconds() const { return seconds / static_cast<double>(points); }
};

/// Every rank makes the same calls, except to cancel(). Those that talk to other ranks are marked.
class Dealer {
  public:
    using MakeScorer = std::function<std::unique_ptr<PointScorer>(WorkerNumber)>;

    /// `workers` has the number of them on each rank.
    Dealer(const std::vector<Index>& workers, const MakeScorer& make_scorer, const mpi::Communicator& ranks);

    void add(std::shared_ptr<Call> call, bool goes_first);

    /// Deals to the free workers, and waits for a moment. Returns the calls that have ended with an answer,
    /// or whose answer has been withdrawn. It is collective.
    std::vector<std::shared_ptr<Call>> round();

    /// Asks for all calls to end unanswered, from the next round on. It may be called on some ranks only.
    void cancel() { wants_to_stop_ = true; }
    bool is_cancelled() const { return is_cancelled_; }

    /// Ends the workers, none of which may be busy. It is collective.
    void finish();

    /// Returns the cause of one of the failed points. It is collective.
    std::string trouble() const;

    Index workers() const { return std::ssize(hands_); }

    /// Returns the number of calls that wait or are under way.
    Index outstanding() const { return std::ssize(queue_) + under_way_; }
    const Pace& pace() const { return pace_; }

  private:
    /// The calls that one worker has been dealt.
    struct Hand {
        bool is_on_this_rank = false;
        bool has_started = false;
        std::deque<std::shared_ptr<Call>> calls = {};
        std::shared_ptr<Call> last = {};
    };

    void deal();
    std::vector<WorkerReport> own_reports();
    std::vector<WorkerReport> share(const std::vector<WorkerReport>& reports);

    /// Returns the call, if the report has changed its answer.
    std::shared_ptr<Call> apply(const WorkerReport& report);

    /// Throws on every rank if a scorer has failed on any. It is collective.
    void throw_any_failure() const;

    const mpi::Communicator& ranks_;
    std::vector<Hand> hands_;
    std::vector<Index> dealing_order_;  ///< It spreads even a few points over all ranks.
    std::deque<std::shared_ptr<Call>> queue_;
    Index under_way_ = 0;
    Index most_dealt_ = 1;  ///< The most points that a worker has been dealt at once.
    Pace pace_;
    Stopwatch clock_;
    bool wants_to_stop_ = false;
    bool is_cancelled_ = false;
    bool has_failed_ = false;
    ScorerThreads threads_;
};

}  // namespace rookery
