// A copy of the islands' state on the host, so that an iteration that is cut short can be undone.
#pragma once

#include "src/solver/rank_resources.hpp"

namespace rookery {

class StateCopy {
  public:
    explicit StateCopy(const RankResources& resources);

    void restore() const;

  private:
    std::vector<Strided> places() const;

    const RankResources& resources_;
    std::vector<std::vector<std::byte>> arrays_;
};

}  // namespace rookery
