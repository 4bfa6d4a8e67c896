#pragma once

#include "kernels/islands/archipelago.hpp"
#include "kernels/system/stopwatch.hpp"

namespace rookery {

/// Adds up the time of each stage of an iteration, for compute.time_stages. Timing waits for every stage to
/// finish, which slows a GPU.
class StageClock {
  public:
    StageClock(Backend& backend, bool wanted) : backend_(backend), wanted_(wanted) {}

    bool is_wanted() const { return wanted_; }
    const StageSeconds& seconds() const { return seconds_; }

    template <class Stage>
    void run(const char* name, Stage stage) {
        const ProfilerRange range(backend_, name);
        if (!wanted_) return stage();
        backend_.wait();
        const Stopwatch stopwatch;
        stage();
        backend_.wait();
        seconds_[name] += stopwatch.seconds();
    }

  private:
    Backend& backend_;
    bool wanted_;
    StageSeconds seconds_;
};

}  // namespace rookery
