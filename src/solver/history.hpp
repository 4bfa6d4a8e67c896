// The best score at the end of each epoch. The rows are thinned evenly, so a run of any length has few.
#pragma once

#include <vector>

#include "kernels/core/score.hpp"

namespace rookery {

class History {
  public:
    static constexpr Index capacity = 4096;

    struct Row {
        Index iteration;
        Index evaluations;
        Score<double> best;
        double seconds;
    };

    explicit History(Index interval) : interval_(interval) {}

    /// Returns the iterations between rows at this point of a run. It doubles whenever the history fills.
    Index spacing_at(Index iteration) const {
        return interval_ * power_of_two_above(iteration / interval_ / capacity + 1);
    }

    /// This is called at the end of each epoch, in order.
    void record(const Row& row) {
        const Index spacing = spacing_at(row.iteration);
        if (row.iteration % spacing != 0) return;
        if (std::ssize(rows_) >= capacity) {
            std::erase_if(rows_, [=](const Row& kept) { return kept.iteration % spacing != 0; });
        }
        rows_.push_back(row);
    }

    const std::vector<Row>& rows() const { return rows_; }

  private:
    Index interval_;
    std::vector<Row> rows_;
};

}  // namespace rookery
