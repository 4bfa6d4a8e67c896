// Where the members were, every output.trace_every iterations, for pictures. Each rank keeps its own share.
#pragma once

#include "src/driver/loaded_run.hpp"
#include "src/solver/snapshot.hpp"
#include "src/store/run_file.hpp"

namespace rookery {

class Trace {
  public:
    Trace(const LoadedRun& prepared, const RunContext& context, const RankResources& resources);

    /// Takes over the frames of a run that goes on, whether or not more are wanted.
    void restore(const RunFile& file);

    /// The first iteration after this one at which a frame is due.
    Index next_frame_after(Index iteration) const;

    /// Records a frame, if one is due.
    void offer(Index iteration);

    /// None if there is no frame. They refer to this object.
    std::vector<DistributedArray> arrays();

  private:
    DistributedArray positions();
    void survey_landscape();

    const LoadedRun& prepared_;
    const RunContext& context_;
    const RankResources& resources_;
    Index every_;
    Index most_frames_;
    std::vector<Index> iterations_;
    std::vector<std::vector<float>> frames_;
    std::vector<double> axes_[2];
    std::vector<double> landscape_;
};

}  // namespace rookery
