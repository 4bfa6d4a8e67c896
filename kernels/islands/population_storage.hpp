// Owns the memory that a PopulationView points to.
#pragma once

#include "kernels/islands/migration.hpp"

namespace rookery {

template <class Real, class Device>
class PopulationStorage {
  public:
    PopulationStorage(Device& backend, const Layout& layout)
        : layout_(layout),
          rows_(backend, 2 * layout.members() * layout.stride),
          member_states_(backend, 2 * layout.members(),
                         [](Index) {
                             return MemberState<Real>{Score<Real>::worst(), 0, 0};
                         }),
          normalise_(backend, {}) {}

    /// Returns the view for `iterations_on` iterations from now. There are two arrays of member states, and
    /// each iteration reads one and writes the other.
    PopulationView<Real> view(Index iterations_on = 0) const {
        return {rows_.data(), layout_.stride, layout_.members() * layout_.stride,
                member_states_.data() + (iterations_done_ + iterations_on) % 2 * layout_.members()};
    }

    void count_iterations(Index count) { iterations_done_ += count; }

    /// Puts every best in slot 0 and every latest candidate in slot 1. Returns the arrays of the bests'
    /// scores.
    std::vector<StateArray> score_arrays(const std::string& name) {
        normalise_({view(), false}, {0, layout_.members() * layout_.stride / pack_size<Real>});
        normalise_({view(), true}, {0, layout_.members()});
        Score<Real>& first = view().member_states->score;
        std::vector arrays{StateArray::numbers(name + "_value", &first.value, layout_.population),
                           StateArray::numbers(name + "_violation", &first.violation, layout_.population)};
        arrays.front().holds = StateArray::Holds::value;
        for (StateArray& array : arrays) array.pitch = sizeof(MemberState<Real>);
        return arrays;
    }

  private:
    Layout layout_;
    Index iterations_done_ = 0;
    Buffer<Real> rows_;
    Buffer<MemberState<Real>> member_states_;
    typename Device::template Each<NormaliseSlots<Real>> normalise_;
};

}  // namespace rookery
