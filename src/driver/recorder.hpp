// Turns a running solver into a result and a file. Every call is collective.
#pragma once

#include "src/driver/loaded_run.hpp"
#include "src/driver/trace.hpp"

namespace rookery {

class Recorder {
  public:
    /// Only rank 0 has the output, and only if one is wanted.
    Recorder(LoadedRun& run, const RunContext& context, Solver& solver, OutputFile* output);

    const std::string& devices() const { return devices_; }
    Trace& trace() { return trace_; }

    /// Returns the result so far, and saves it. If the run has stopped, it also prints any warnings about the
    /// result.
    Result report();

  private:
    void save(Result& result);
    void warn_of(const Result& result) const;

    const Config& config_;
    Reporter& reporter_;
    const RunContext& context_;
    Solver& solver_;
    Trace trace_;
    OutputFile* output_;
    std::string devices_;
    double checkpoint_seconds_ = 0;
};

}  // namespace rookery
