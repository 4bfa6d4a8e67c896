// These are the types of a run's request and result. Unlike rookery.hpp, this header never needs MPI.
#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <stdexcept>
#include <string>
#include <vector>

namespace rookery {

/// These are also the program's exit statuses.
enum class Status { done = 0, failure = 1, bad_input = 2, no_feasible_point = 3, interrupted = 75 };

/// This is thrown on every rank of the communicator, with the same content.
class Error : public std::runtime_error {
  public:
    Error(Status status, const std::string& message) : std::runtime_error(message), status_(status) {}

    Status status() const { return status_; }

  private:
    Status status_;
};

struct Request {
    std::string config_file = {};             ///< It names a TOML file, and may be empty.
    std::vector<std::string> overrides = {};  ///< Each is like "problem.name=sphere".
    bool overwrite = false;                   ///< It lets output.file be replaced.
    bool quiet = false;                       ///< It keeps the plan and the progress off stderr.
    bool resume = false;                      ///< It goes on from output.file if that exists.
};

/// Holds the seconds that each part of a run took, on the rank where it took longest.
struct Timing {
    double setup = 0;
    double compute = 0;
    double communication = 0;
    double checkpoint = 0;
};

/// Holds the answer to a knapsack. Its profit is Result::best_value.
struct Packing {
    std::vector<std::int64_t> selected;  ///< The items are numbered from 0.
    std::vector<double> loads;
    std::vector<double> capacities;
    std::vector<std::string> budgets;  ///< It holds the constraints' names, if they have any.
    double bound = 0;                  ///< No selection makes more profit.
    std::optional<double> stated_optimum;
    std::vector<std::int64_t> quantities = {};  ///< It says how many of each item are taken.
};

/// Holds one of the constraints that an objective gives one by one, at the best point.
struct Constraint {
    std::string name;
    double value = 0;
    double slack = 0;  ///< It is the room that is left, and is negative if the constraint fails.
};

/// Holds what the residuals of a fit say at its best point.
struct Fit {
    std::int64_t residual_count = 0;  ///< It leaves out the measurements that are missing.
    std::int64_t degrees_of_freedom = 0;
    double mean_square = 0;  ///< It is the sum of the squared weighted residuals for each degree of freedom.

    /// These hold NaN for a parameter that is fixed, on a bound or not determined by the data.
    std::vector<double> standard_errors;
    std::vector<std::vector<double>> covariance;
    std::vector<std::vector<double>> correlations;

    /// Each is a measurement less its modelled value, or NaN if the measurement is missing.
    std::vector<double> residuals;
    std::vector<double> modelled;  ///< It is empty if the objective gives only the residuals.
    std::vector<double> sigmas;    ///< It is empty if no standard deviations were given.
    std::vector<std::string> warnings;
};

/// Holds the best trade-offs between several objectives. None of its points dominates another, and they are
/// in the order of the first objective, from its best value on. It has no points if none was feasible.
struct Front {
    std::vector<std::string> objectives;
    std::vector<std::string> goals;  ///< Each is "minimize" or "maximize".
    std::vector<std::vector<double>> positions;
    std::vector<std::vector<double>> values;
    std::vector<double> reference;  ///< It bounds the hypervolume, and is empty if no value was finite.

    /// If any coordinate is a choice of words, this has an entry like Result::words for each point.
    std::vector<std::map<std::int64_t, std::string>> words;
};

struct Result {
    /// A position with more coordinates than this is left out of the result, and is only in the output file.
    static constexpr std::int64_t most_coordinates = std::int64_t{1} << 20;

    Status status = Status::done;
    double best_value = 0;  ///< It is not finite if no point had a finite value.
    double violation = 0;
    bool feasible = false;
    std::vector<double> best_position;
    std::optional<double> error;  ///< It is the distance from the optimal value, if that is known.
    std::int64_t dimensions = 0;
    std::int64_t iterations = 0;
    std::int64_t evaluations = 0;
    double solve_seconds = 0;  ///< It counts the search, without set-up or saving.
    Timing timing;
    std::string stop_reason;
    std::uint64_t seed = 0;
    std::string backend;
    int ranks = 1;
    std::int64_t memory_bytes = 0;        ///< It is the memory of the rank that holds most.
    std::string output;                   ///< It is the file's path, or empty if none was written.
    std::vector<std::string> names;       ///< It holds the coordinates' names, if they have any.
    std::int64_t failed_evaluations = 0;  ///< It counts a host objective's crashes and timeouts.

    /// A partial evaluation computes only a few terms. `evaluations` counts it as that fraction of a full
    /// one.
    std::int64_t full_evaluations = 0;
    std::int64_t partial_evaluations = 0;

    /// These count the collectives on populations that rank 0 took part in during this start, and the bytes
    /// that it put in.
    std::int64_t collectives = 0;
    std::int64_t collective_bytes = 0;

    std::int64_t found_by_iteration = 0;          ///< It is the end of the epoch that found the best point.
    std::optional<bool> reached_target;           ///< It is set only with stop.target or stop.error.
    std::optional<Packing> packing;               ///< It is set only for a knapsack.
    std::map<std::string, double> stage_seconds;  ///< It is filled only with compute.time_stages.

    /// It lists the free coordinates of best_position that ended on a bound, and is empty for a knapsack.
    std::vector<std::int64_t> at_bounds;

    std::vector<Constraint> constraints;

    /// It gives the word of each coordinate that is a choice of words, by the coordinate's index.
    std::map<std::int64_t, std::string> words;

    /// For each of a bbob function's 51 targets, the evaluations by which it was reached, or 0 if it was not.
    /// It is empty for other problems.
    std::vector<std::int64_t> target_evaluations;

    /// So many of the evaluations found an automatic or given gradient.
    std::int64_t gradient_evaluations = 0;

    std::string found_by;  ///< Under `auto`, it names the algorithm that found the best point.

    /// It counts the evaluations that problem.cache answered with no call, and is set only with that key.
    std::optional<std::int64_t> cache_hits;

    /// It is set for a formula, or a file with residuals, once the run has ended at a finite value.
    std::optional<Fit> fit;

    /// It says in words which coordinates interact, if `decomposition` has probed for that.
    std::string structure;

    /// It is set if there are several objectives. best_value is then its hypervolume, and best_position is
    /// empty unless no point was feasible.
    std::optional<Front> front;

    /// Returns whether a knapsack's profit has reached its bound.
    bool is_proved_optimal() const { return packing && feasible && packing->bound == best_value; }
};

}  // namespace rookery
