// Answers as they are saved and sent. Each row holds a point, its value, its violation, 1 if it failed or
// else 0, its constraints, and the values of several objectives if it has them.
#pragma once

#include <algorithm>

#include "src/problems/host/point_scorer.hpp"

namespace rookery {

using Point = std::vector<double>;

class AnswerTable {
  public:
    explicit AnswerTable(Index dimensions, Index constraints = 0, Index objectives = 0)
        : matrix{0, dimensions + answer_columns + constraints + objectives, {}},
          dimensions_(dimensions),
          objectives_(objectives) {}

    explicit AnswerTable(const Problem& problem)
        : AnswerTable(problem.dimensions, problem.objective.constraints.size(),
                      std::ssize(problem.objectives)) {}

    void add(std::span<const double> point, const Answer& answer) {
        matrix.cells.insert(matrix.cells.end(), point.begin(), point.end());
        matrix.cells.insert(matrix.cells.end(), {answer.value, answer.violation,
                                                 answer.kind == Answer::Kind::failed ? 1.0 : 0.0});
        matrix.cells.insert(matrix.cells.end(), answer.constraints.begin(), answer.constraints.end());
        matrix.cells.resize(static_cast<std::size_t>(++matrix.rows * matrix.columns));
        std::ranges::copy(answer.objectives, matrix.cells.end() - objectives_);
    }

    Index dimensions() const { return dimensions_; }
    Index constraints() const { return matrix.columns - dimensions_ - answer_columns - objectives_; }
    Index objectives() const { return objectives_; }
    Index rows() const { return matrix.rows; }

    /// Returns a table with the same columns and no rows.
    AnswerTable emptied() const { return AnswerTable(dimensions_, constraints(), objectives_); }

    Point point(Index row) const { return {matrix.row(row).begin(), matrix.row(row).begin() + dimensions_}; }

    Answer answer(Index row) const {
        const auto cells = matrix.row(row).subspan(static_cast<std::size_t>(dimensions_));
        return {cells[2] != 0 ? Answer::Kind::failed : Answer::Kind::given,
                cells[0],
                cells[1],
                {cells.begin() + answer_columns, cells.end() - objectives_},
                {cells.end() - objectives_, cells.end()}};
    }

    Matrix matrix;

  private:
    static constexpr Index answer_columns = 3;

    Index dimensions_;
    Index objectives_;
};

}  // namespace rookery
