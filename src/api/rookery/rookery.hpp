// Rookery as a library: what `rookery run` does, on a communicator of yours.
#pragma once

#include <mpi.h>

#include <cstdint>
#include <map>
#include <optional>
#include <stdexcept>
#include <string>
#include <vector>

namespace rookery {

/// The program's exit statuses.
enum class Status { done = 0, failure = 1, bad_input = 2, no_feasible_point = 3, interrupted = 75 };

/// Thrown on every rank of the communicator, with the same content.
class Error : public std::runtime_error {
  public:
    Error(Status status, const std::string& message) : std::runtime_error(message), status_(status) {}

    Status status() const { return status_; }

  private:
    Status status_;
};

struct Request {
    std::string config_file = {};             ///< TOML; may be left empty.
    std::vector<std::string> overrides = {};  ///< Such as "problem.name=sphere".
    bool overwrite = false;                   ///< Lets output.file be replaced.
    bool quiet = false;                       ///< Keeps the plan and the progress off stderr.
    bool resume = false;                      ///< Goes on from output.file if it exists.
};

/// Seconds, each of the slowest rank.
struct Timing {
    double setup = 0;
    double compute = 0;
    double communication = 0;
    double checkpoint = 0;
};

/// The answer to a knapsack. Its profit is Result::best_value.
struct Packing {
    std::vector<std::int64_t> selected;  ///< Items, from 0.
    std::vector<double> loads;
    std::vector<double> capacities;
    std::vector<std::string> budgets;  ///< The constraints' names, if they have any.
    double bound = 0;                  ///< No selection makes more profit.
    std::optional<double> stated_optimum;
};

struct Result {
    /// A longer position is only in the output file.
    static constexpr std::int64_t most_coordinates = std::int64_t{1} << 20;

    Status status = Status::done;
    double best_value = 0;  ///< Not finite if no point had a finite value.
    double violation = 0;
    bool feasible = false;
    std::vector<double> best_position;
    std::optional<double> error;  ///< From the optimum, where that is known.
    std::int64_t dimensions = 0;
    std::int64_t iterations = 0;
    std::int64_t evaluations = 0;
    double solve_seconds = 0;  ///< The epoch loop, without writing files.
    Timing timing;
    std::string stop_reason;
    std::uint64_t seed = 0;
    std::string backend;
    int ranks = 1;
    std::int64_t memory_bytes = 0;        ///< On the rank that holds most.
    std::string output;                   ///< The file's path; empty if none was written.
    std::vector<std::string> names;       ///< Of the coordinates, if they have any.
    std::int64_t failed_evaluations = 0;  ///< A host objective's crashes and timeouts.

    /// `evaluations` is the full ones, plus the terms of the partial ones over the terms in a full one.
    std::int64_t full_evaluations = 0;
    std::int64_t partial_evaluations = 0;

    /// Collectives on populations' data that rank 0 took part in during this start, and the bytes it put in.
    std::int64_t collectives = 0;
    std::int64_t collective_bytes = 0;

    std::int64_t found_by_iteration = 0;          ///< The end of the epoch in which the best was found.
    std::optional<bool> reached_target;           ///< Where there is a stop.target.
    std::optional<Packing> packing;               ///< For a knapsack.
    std::map<std::string, double> stage_seconds;  ///< Each of the slowest rank, with compute.time_stages.

    /// The free coordinates of best_position that ended on a bound. It is empty for a knapsack.
    std::vector<std::int64_t> at_bounds;
};

/// Every rank of `communicator` calls it with the same request, and gets the same result. The caller starts
/// and ends MPI, with MPI_THREAD_FUNNELED or more. Without a communicator MPI is never called.
/// If only the last write of the file fails, the result is returned all the same, with Status::failure.
Result run(const Request& request, MPI_Comm communicator = MPI_COMM_NULL);

std::string version();

}  // namespace rookery
