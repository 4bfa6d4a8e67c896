// Saves a run's records, in the background where that is possible, and counts how long the solver waits.
#pragma once

#include "src/driver/run_context.hpp"
#include "src/solver/solver.hpp"
#include "src/store/run_writer.hpp"

namespace rookery {

/// Every call that is not const is collective. One save is under way at a time.
class Saver {
  public:
    /// Only rank 0 has the output.
    Saver(const RunContext& context, Solver& solver, OutputFile* output)
        : context_(context), solver_(solver), output_(output) {}

    /// Starts to make ready the memory for a copy of the state. Only its first call does anything.
    void prepare();

    /// Reads the record, and starts to write it. The solver has waited since `pause` started. The save has
    /// ended on return, unless it `may_overlap` the search and host memory holds a copy of its large arrays.
    void start(const RunRecord& record, const Stopwatch& pause, bool may_overlap);

    bool is_under_way() const { return writer_.has_value(); }

    /// Moves any save on without waiting. It must be called now and then, or the save never ends.
    void poll();

    /// Waits for any save to end.
    void finish();

    /// Returns the file that the last save has written, or nothing if that save failed.
    const std::optional<std::string>& written() const { return written_; }

    /// Returns how long the solver has waited for the saves that have ended.
    double paused_seconds() const { return paused_seconds_; }

  private:
    Index most_copy_bytes() const;
    void reserve_memory();

    const RunContext& context_;
    Solver& solver_;
    OutputFile* output_;
    std::optional<CopyMemory> memory_;
    std::optional<std::string> written_;
    double paused_seconds_ = 0;

    // These belong to the save that is under way.
    std::optional<RunWriter> writer_;
    Index iteration_ = 0;
    Stopwatch age_;
    double own_pause_seconds_ = 0;
};

}  // namespace rookery
