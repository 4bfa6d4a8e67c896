#include "src/problems/host/dealer.hpp"

#include <algorithm>
#include <numeric>

#include "kernels/core/error.hpp"

namespace rookery {
namespace {

/// A worker takes as many points at once as it scores in about this time, so that a run can stop promptly.
constexpr double seconds_at_once = 0.02;

constexpr double shortest_round_seconds = 1e-3;
constexpr double longest_round_seconds = 0.05;

/// A worker that has answered waits for the round to end, so a round takes this small part of a point's time.
constexpr double rounds_for_a_point = 200;

/// A report travels between ranks as these numbers, followed by its constraints and its objectives.
constexpr std::size_t numbers_of_a_report = 8;

std::vector<double> packed(const std::vector<WorkerReport>& reports) {
    std::vector<double> numbers;
    for (const auto& [worker, answer, seconds, withdraws] : reports) {
        numbers.insert(numbers.end(), {static_cast<double>(worker), static_cast<double>(answer.kind),
                                       answer.value, answer.violation, seconds, withdraws ? 1.0 : 0.0,
                                       static_cast<double>(answer.constraints.size()),
                                       static_cast<double>(answer.objectives.size())});
        numbers.insert(numbers.end(), answer.constraints.begin(), answer.constraints.end());
        numbers.insert(numbers.end(), answer.objectives.begin(), answer.objectives.end());
    }
    return numbers;
}

void unpack(std::span<const double> numbers, std::vector<WorkerReport>& reports) {
    while (!numbers.empty()) {
        const auto constraints = numbers.subspan(numbers_of_a_report, static_cast<std::size_t>(numbers[6]));
        const auto objectives =
            numbers.subspan(numbers_of_a_report + constraints.size(), static_cast<std::size_t>(numbers[7]));
        reports.push_back({static_cast<Index>(numbers[0]),
                           {static_cast<Answer::Kind>(numbers[1]),
                            numbers[2],
                            numbers[3],
                            {constraints.begin(), constraints.end()},
                            {objectives.begin(), objectives.end()}},
                           numbers[4],
                           numbers[5] != 0});
        numbers = numbers.subspan(numbers_of_a_report + constraints.size() + objectives.size());
    }
}

ScorerThreads start_scorers(const std::vector<Index>& workers, int rank,
                            const Dealer::MakeScorer& make_scorer) {
    const Index first = std::reduce(workers.begin(), workers.begin() + rank);
    const Index all = std::reduce(workers.begin(), workers.end());
    std::vector<std::unique_ptr<PointScorer>> scorers;
    for (Index k = 0; k < workers[static_cast<std::size_t>(rank)]; ++k)
        scorers.push_back(make_scorer({first + k, all}));
    return {std::move(scorers), first};
}

}  // namespace

Dealer::Dealer(const std::vector<Index>& workers, const MakeScorer& make_scorer,
               const mpi::Communicator& ranks)
    : ranks_(ranks), threads_(start_scorers(workers, ranks.rank(), make_scorer)) {
    std::vector<Index> place_on_rank;
    for (int rank = 0; rank < ranks.size(); ++rank) {
        for (Index k = 0; k < workers[static_cast<std::size_t>(rank)]; ++k) {
            dealing_order_.push_back(std::ssize(hands_));
            place_on_rank.push_back(k);
            hands_.push_back({.is_on_this_rank = rank == ranks.rank()});
        }
    }
    std::ranges::stable_sort(dealing_order_, {},
                             [&](Index worker) { return place_on_rank[static_cast<std::size_t>(worker)]; });
}

void Dealer::add(std::shared_ptr<Call> call, bool goes_first) {
    call->has_ended = is_cancelled_;
    if (!is_cancelled_) queue_.insert(goes_first ? queue_.begin() : queue_.end(), std::move(call));
}

std::vector<std::shared_ptr<Call>> Dealer::round() {
    std::vector<std::shared_ptr<Call>> changed;
    deal();
    do {
        for (const WorkerReport& report : share(own_reports())) {
            if (auto call = apply(report)) changed.push_back(std::move(call));
        }
    } while (has_failed_ && under_way_ > 0);
    if (has_failed_) throw_any_failure();
    return changed;
}

void Dealer::deal() {
    const double fitting =
        pace_.points > 0 ? seconds_at_once / std::max(pace_.recent_seconds, pace_.mean_seconds()) : 1;
    const Index share = divide_up(std::ssize(queue_), workers());
    const Index at_once =
        least(static_cast<Index>(std::clamp(fitting, 1.0, 2.0 * static_cast<double>(most_dealt_))), share);
    for (const Index worker : dealing_order_) {
        if (queue_.empty()) return;
        Hand& hand = hands_[static_cast<std::size_t>(worker)];
        if (!hand.calls.empty()) continue;
        const Index count = threads_.take_whole_batches() ? share : hand.has_started ? at_once : 1;
        const auto end = queue_.begin() + least<Index>(count, std::ssize(queue_));
        hand.calls.assign(queue_.begin(), end);
        queue_.erase(queue_.begin(), end);
        under_way_ += std::ssize(hand.calls);
        most_dealt_ = greatest<Index>(most_dealt_, std::ssize(hand.calls));
        if (!hand.is_on_this_rank) continue;
        std::vector<double> points;
        for (const auto& call : hand.calls)
            points.insert(points.end(), call->point.begin(), call->point.end());
        threads_.give(worker, std::move(points), hand.calls.size());
    }
}

std::vector<WorkerReport> Dealer::own_reports() {
    if (ranks_.size() == 1) return threads_.take_reports(longest_round_seconds, false);
    const double point_seconds = pace_.points > 0 ? pace_.recent_seconds : clock_.seconds();
    const double seconds =
        std::clamp(point_seconds / rounds_for_a_point, shortest_round_seconds, longest_round_seconds);
    // A rank with no work must not hold up quick points, nor spin in MPI while it waits for slow ones.
    const bool waits = threads_.is_busy() || point_seconds > seconds_at_once;
    return threads_.take_reports(waits ? seconds : 0, true);
}

std::vector<WorkerReport> Dealer::share(const std::vector<WorkerReport>& reports) {
    std::vector<double> own = packed(reports);
    struct RankState {
        std::size_t numbers;
        bool wants_to_stop;
        bool has_failed;
    };
    const std::vector<RankState> states =
        ranks_.allgather(RankState{own.size(), wants_to_stop_, threads_.failure() != nullptr});
    has_failed_ = std::ranges::any_of(states, &RankState::has_failed);
    if (has_failed_ || std::ranges::any_of(states, &RankState::wants_to_stop)) {
        is_cancelled_ = true;
        threads_.cancel();
        for (const auto& call : std::exchange(queue_, {})) call->has_ended = true;
    }

    const std::size_t most = std::ranges::max(states, {}, &RankState::numbers).numbers;
    if (most == 0) return {};
    own.resize(most);
    std::vector<double> padded(most * states.size());
    ranks_.allgather_bytes(own.data(), padded.data(), most * sizeof(double));
    std::vector<WorkerReport> all;
    for (std::size_t rank = 0; rank < states.size(); ++rank)
        unpack(std::span(padded).subspan(rank * most, states[rank].numbers), all);
    return all;
}

std::shared_ptr<Call> Dealer::apply(const WorkerReport& report) {
    Hand& hand = hands_[static_cast<std::size_t>(report.worker)];
    if (report.withdraws) {
        if (hand.last->is_used || hand.last->answer.kind == Answer::Kind::none) return nullptr;
        hand.last->answer = report.answer;
        return hand.last;
    }
    hand.last = std::move(hand.calls.front());
    hand.calls.pop_front();
    --under_way_;
    Call& call = *hand.last;
    call.answer = report.answer;
    call.has_ended = true;
    call.worker = report.worker;
    call.seconds = report.seconds;
    if (report.answer.kind == Answer::Kind::none) return nullptr;
    if (std::exchange(hand.has_started, true)) {
        pace_ = {pace_.points + 1, pace_.seconds + report.seconds,
                 std::max(report.seconds, 0.9 * pace_.recent_seconds + 0.1 * report.seconds)};
    }
    return hand.last;
}

void Dealer::finish() {
    threads_.finish();
    throw_any_failure();
}

void Dealer::throw_any_failure() const {
    // The first letter carries the type of the error to the other ranks.
    std::string own;
    try {
        if (const std::exception_ptr failure = threads_.failure()) std::rethrow_exception(failure);
    } catch (const OutOfStep& error) {
        own = std::string("s") + error.what();
    } catch (const InputError& error) {
        own = std::string("i") + error.what();
    } catch (const std::exception& error) {
        own = std::string("e") + error.what();
    }
    const std::string gravest = std::ranges::max(ranks_.allgather(own));
    if (gravest.starts_with('s')) throw OutOfStep(gravest.substr(1));
    if (gravest.starts_with('i')) throw InputError(gravest.substr(1));
    if (!gravest.empty()) throw std::runtime_error(gravest.substr(1));
}

std::string Dealer::trouble() const {
    const std::vector<std::string> all = ranks_.allgather(threads_.trouble());
    const auto found = std::ranges::find_if(all, [](const std::string& text) { return !text.empty(); });
    return found == all.end() ? "" : *found;
}

}  // namespace rookery
