#include "src/driver/watchdog.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <condition_variable>
#include <cstdio>
#include <cstdlib>

#include "kernels/core/error.hpp"
#include "rookery/types.hpp"
#include "src/driver/crash_report.hpp"
#include "src/driver/interruption.hpp"

namespace rookery {
namespace {

/// A stop waits this many seconds for the set-up to end. Most set-ups are short, and a run that gets past its
/// set-up can save.
constexpr double set_up_grace = 1;

/// A slow objective cannot be told from one that hangs. The watchdog gives up on it only after a stop has
/// been requested. It then waits for one of these numbers of seconds, or for this multiple of the longest
/// call if that is more.
constexpr double short_wait_seconds = 3;
constexpr double long_wait_seconds = 60;
constexpr double times_the_longest = 10;

constexpr const char* stopped_in_set_up =
    "a signal or stop.job_seconds has stopped the run during its set-up. Nothing was searched or changed, "
    "and the same command starts again";

[[noreturn]] void exit_with(Status status, const std::string& line) {
    std::fputs(line.c_str(), stderr);
    std::_Exit(static_cast<int>(status));
}

}  // namespace

void Watchdog::limit_job(double seconds) { job_ends_at_ = clock_.seconds() + seconds; }

void Watchdog::check_set_up() const {
    if (clock_.seconds() > std::min(signalled_at_.load(), job_ends_at_.load()) + set_up_grace / 2)
        throw Interruption(stopped_in_set_up);
}

void Watchdog::enter(Phase phase, std::string objective, double seconds_left) {
    const std::lock_guard lock(mutex_);
    if (objective != objective_) blame_crashes_on(objective);
    const double now = clock_.seconds();
    if (phase_ >= Phase::trial) longest_call_ = std::max(longest_call_, now - entered_at_);
    phase_ = phase;
    objective_ = std::move(objective);
    entered_at_ = now;
    limit_at_ = now + seconds_left;
    if (thread_.joinable() || !catches_interruptions()) return;
    thread_ = std::jthread([this](const std::stop_token& ended) {
        std::condition_variable_any sleeper;
        for (std::unique_lock awake(mutex_); !ended.stop_requested(); look())
            sleeper.wait_for(awake, ended, std::chrono::milliseconds(50), [] { return false; });
    });
}

void Watchdog::look() {
    const double now = clock_.seconds();
    if (interrupted()) signalled_at_ = std::min(signalled_at_.load(), now);
    if (phase_ == Phase::unwatched) return;
    const double silence = now - entered_at_;
    const double overdue =
        std::min(silence, now - std::min({signalled_at_.load(), limit_at_, job_ends_at_.load()})) - delay_;
    if (phase_ < Phase::trial) {
        // A launcher takes a second or two to end the job once the other rank has given up.
        if (overdue > (phase_ == Phase::awaiting ? 2 * short_wait_seconds : set_up_grace))
            exit_with(Status::interrupted, fmt::format("rookery: error: {}\n", stopped_in_set_up));
        return;
    }
    // Exiting during a search loses its progress, so only a signal to terminate shortens the wait.
    const bool may_hurry = phase_ == Phase::trial || told_to_terminate();
    const double usual = times_the_longest * longest_call_;
    if (overdue > std::max(may_hurry ? short_wait_seconds : long_wait_seconds, usual)) {
        exit_with(
            Status::failure,
            fmt::format(
                "rookery: error: {} has not returned after {:.0f} s, and may loop for ever. The run ends "
                "unsaved, and any earlier checkpoint stands\n",
                objective_, silence));
    }
    const bool is_awaited = phase_ == Phase::trial || overdue > 0;
    if (delay_ > 0 || silence < std::max(is_awaited ? 2 * short_wait_seconds : long_wait_seconds, usual))
        return;
    if (std::exchange(has_warned_, true)) return;
    std::fputs(
        fmt::format("rookery: warning: {} has not returned after {:.0f} s. If it loops for ever, Ctrl-C or "
                    "SIGTERM ends the run\n",
                    objective_, silence)
            .c_str(),
        stderr);
}

}  // namespace rookery
