#pragma once

#include "src/solver/hardware.hpp"

namespace rookery {

/// Scores the point in each row by the kernels that a run would use, whether it lies in the bounds or not.
/// Its integers are rounded first. With a batch objective the call is collective.
std::vector<Score<double>> score_points(Matrix points, Problem problem, Precision precision,
                                        const Hardware& hardware);

/// What the objective gives at a point, with the user's own signs.
struct PointValues {
    std::vector<double> values;  ///< There is one for each objective. All are infinite if any is not finite.
    double violation;
};

/// Does the same with any number of objectives.
std::vector<PointValues> values_at(const Matrix& points, const Specification& specification,
                                   const Hardware& hardware);

/// Rounds the coordinates that the problem lists as integers.
void round_integers(Matrix& points, const Problem& problem);

/// Returns some points of the start box that the precision holds exactly, in the form that score_points()
/// takes.
Matrix random_points(const Problem& problem, Precision precision, Index count);

}  // namespace rookery
