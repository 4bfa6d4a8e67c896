// Records the members' positions every output.trace_every iterations, for plots. Each rank keeps its own
// share.
#pragma once

#include "src/config/config.hpp"
#include "src/driver/run_context.hpp"

namespace rookery {

class Trace {
  public:
    Trace(const Config& config, const RunContext& context, const RankResources& resources);

    /// Takes over the frames of a resumed run, whether or not more frames are wanted.
    void restore(const RunFile& file);

    /// Returns the first iteration after this one at which a frame is due.
    Index next_frame_after(Index iteration) const;

    /// Records a frame, if one is due.
    void record_if_due(Index iteration);

    /// Returns views of this object, or none if there is no frame.
    std::vector<DistributedArray> arrays();

  private:
    DistributedArray positions();
    void score_landscape();

    const Config& config_;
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
