// Holds the answers that a host objective has given in one iteration. If the iteration is cut short, they are
// saved, and the resumed run scores only the other points. So a run makes progress even if no job is long
// enough for a whole iteration.
#pragma once

#include <map>

#include "src/problems/host/point_scorer.hpp"

namespace rookery {

class AnswerLog {
  public:
    explicit AnswerLog(Index dimensions) : table_{0, dimensions + answer_columns, {}} {}

    void add(std::span<const double> point, const Answer& answer);
    void clear();

    /// Returns a row for each answer: the point, its value, its violation, and 1 if it failed or else 0.
    const Matrix& table() const { return table_; }
    Index failures() const;

    /// Takes over the table() of an earlier start.
    void restore(Matrix table);

    /// Returns the answer from an earlier start. Its kind is `none` if there was none.
    Answer restored(std::span<const double> point) const;

    /// Returns whether every one of the points has been answered. They may have been rounded to single
    /// precision.
    bool covers(const Matrix& points) const;

  private:
    static constexpr Index answer_columns = 3;

    Matrix table_;
    std::map<std::vector<double>, Answer> restored_;
};

/// Returns a point in a form that is the same in both precisions.
inline std::vector<float> in_single_precision(std::span<const double> point) {
    return {point.begin(), point.end()};
}

}  // namespace rookery
