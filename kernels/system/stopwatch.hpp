#pragma once

#include <chrono>
#include <utility>

namespace rookery {

class Stopwatch {
  public:
    double seconds() const { return std::chrono::duration<double>(Clock::now() - start_).count(); }

    /// Returns the seconds so far, and starts again from zero.
    double lap() {
        const auto last = std::exchange(start_, Clock::now());
        return std::chrono::duration<double>(start_ - last).count();
    }

  private:
    using Clock = std::chrono::steady_clock;

    Clock::time_point start_ = Clock::now();
};

}  // namespace rookery
