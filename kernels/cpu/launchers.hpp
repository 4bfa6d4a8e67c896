// The CPU's loops around steps that do not involve the objective.
#pragma once

#include "kernels/backend/constants.hpp"
#include "kernels/cpu/backend.hpp"

namespace rookery::cpu {

/// Calls step(i) for each item, in any order.
template <class Step>
class Each {
  public:
    Each(Backend& backend, const Constants& /*constants*/) : backend_(backend) {}

    void operator()(const Step& step, Span items) const {
        backend_.share_out(items, 1, [&step](Span mine) {
            for (Index i = mine.first; i < mine.end(); ++i) step(i);
        });
    }

  private:
    Backend& backend_;
};

/// Finds the first of step.candidate(segment, i), i < length, in the total order of step.first_of(a, b), and
/// hands it to step.found(segment, winner). step.nobody() comes after every candidate.
template <class Step>
class Search {
  public:
    Search(Backend& backend, const Constants& /*constants*/, Index /*segments*/, Index length)
        : backend_(backend), length_(length) {}

    void operator()(const Step& step, Span segments) const {
        backend_.share_out(segments, length_, [&](Span mine) {
            for (Index segment = mine.first; segment < mine.end(); ++segment) {
                auto winner = step.nobody();
                for (Index i = 0; i < length_; ++i)
                    winner = step.first_of(winner, step.candidate(segment, i));
                step.found(segment, winner);
            }
        });
    }

  private:
    Backend& backend_;
    Index length_;
};

}  // namespace rookery::cpu
