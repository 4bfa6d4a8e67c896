// Turns a running loop into a result and a file. Every call is collective.
#pragma once

#include "src/driver/loaded_run.hpp"
#include "src/driver/trace.hpp"
#include "src/solver/snapshot.hpp"
#include "src/store/run_file.hpp"

namespace rookery {

class Recorder {
  public:
    /// Only rank 0 has the output, and only if one is wanted.
    Recorder(const LoadedRun& prepared, const RunContext& context, const RankResources& resources,
             OutputFile* output);

    const std::string& devices() const { return devices_; }
    Index memory_bytes() const { return memory_bytes_; }
    Trace& trace() { return trace_; }
    void set_up_took(double seconds) { setup_seconds_ = seconds; }

    /// The result so far, which is also saved. `reason` is why the run has stopped, or "running".
    Result report(EpochLoop& loop, std::string_view reason);

  private:
    void warn_of(const EpochLoop& loop, const Result& result) const;
    void add_packing(std::span<const double> position, Result& result) const;
    Result summarise(const EpochLoop& loop, Score<double> best, std::string_view reason) const;
    StageSeconds stage_seconds() const;
    Timing slowest_timing(const EpochLoop& loop) const;
    void save(const EpochLoop& loop, const EpochLoop::Best& best, Result& result);

    const LoadedRun& prepared_;
    const Config& config_;
    const RunContext& context_;
    const RankResources& resources_;
    SavedArrays arrays_;
    Trace trace_;
    OutputFile* output_;
    std::string devices_;
    Index memory_bytes_;
    double setup_seconds_ = 0;
    double checkpoint_seconds_ = 0;
};

}  // namespace rookery
