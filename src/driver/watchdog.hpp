// Ends the process if that is the only way to obey a signal or a time limit. That happens inside a compiler
// or a reader, or inside an objective that never returns. It acts only in a program that catches
// interruptions.
#pragma once

#include <atomic>
#include <cmath>
#include <mutex>
#include <string>
#include <thread>

#include "kernels/system/stopwatch.hpp"

namespace rookery {

class Watchdog {
  public:
    enum class Phase {
        unwatched,  ///< Our own code runs. It stops by itself, and may be writing the output.
        set_up,     ///< Nothing has been found yet, so exiting loses nothing.
        awaiting,   ///< Another rank compiles and tries the user's code, and must be the one to blame it.
        trial,      ///< The user's code is tried before the run.
        search,     ///< The user's code is scoring the run's points.
    };

    /// The other ranks wait a little longer than the root, so that one message is printed.
    explicit Watchdog(bool is_root) : delay_(is_root ? 0 : 0.5) {}

    /// Says that stop.job_seconds will expire this many seconds from now.
    void limit_job(double seconds);

    /// This StopCheck ends a set-up in an orderly way. It throws a little before the watchdog would end the
    /// process.
    void check_set_up() const;

    /// Says what the rank does from now on, and that it is alive. `objective` names the user's code, and
    /// stop.seconds expires in `seconds_left`.
    void enter(Phase phase, std::string objective = {}, double seconds_left = HUGE_VAL);

  private:
    void look();

    double delay_;
    Stopwatch clock_;
    std::mutex mutex_;
    Phase phase_ = Phase::unwatched;
    std::string objective_;
    double entered_at_ = 0;
    double limit_at_ = HUGE_VAL;
    std::atomic<double> job_ends_at_ = HUGE_VAL;
    std::atomic<double> signalled_at_ = HUGE_VAL;
    double longest_call_ = 0;  ///< It is the longest call of the user's code that has returned.
    bool has_warned_ = false;
    std::jthread thread_;
};

}  // namespace rookery
