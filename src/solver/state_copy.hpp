// The islands' state on the host, so that an iteration that is cut short can be undone.
#pragma once

#include "src/solver/engine.hpp"

namespace rookery {

class StateCopy {
  public:
    explicit StateCopy(const Engine& engine);

    void restore() const;

  private:
    std::vector<Strided> places() const;

    const Engine& engine_;
    std::vector<std::vector<std::byte>> arrays_;
};

}  // namespace rookery
