// A caller's function answers each point with a row, which holds the value, or those of several objectives,
// and then the constraints.
#pragma once

#include "src/problems/host/point_scorer.hpp"

namespace rookery {

/// The best answer that a function has given. A run that is waiting for a batch cannot be asked for it.
struct BestAnswer {
    std::vector<double> point;
    double value = 0;
    Score<double> score = Score<double>::worst();
    Index answers = 0;
};

inline std::size_t answer_width(const Problem& problem) {
    return value_count(problem) + problem.objective.constraints.is_equality.size();
}

/// Writes an answer for each row, and keeps `best` up to date. There may be fewer rows than points.
inline void take_answer_rows(std::span<const double> rows, const double* points, const Problem& problem,
                             std::span<Answer> answers, BestAnswer& best) {
    const std::size_t width = answer_width(problem);
    for (std::size_t k = 0; k < rows.size() / width; ++k, points += problem.dimensions) {
        const std::span row = rows.subspan(k * width, width);
        const Answer& answer = answers[k] =
            Answer::of(row.first(value_count(problem)), 0, row.subspan(value_count(problem)),
                       problem.objective.constraints);
        const auto score = Score<double>::of(answer.violation, problem.signed_value(answer.value));
        if (better(score, best.score))
            best = {{points, points + problem.dimensions}, answer.value, score, best.answers};
        ++best.answers;
    }
}

}  // namespace rookery
