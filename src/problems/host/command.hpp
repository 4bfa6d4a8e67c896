// What the two ways of running a command share. A worker serves many points, and a simulation serves one.
#pragma once

#include <filesystem>
#include <system_error>

#include "kernels/core/error.hpp"
#include "kernels/system/process.hpp"
#include "src/problems/host/point_scorer.hpp"

namespace rookery {

struct Command {
    std::vector<std::string> words;
    std::filesystem::path folder;
    std::optional<double> timeout;
    std::map<std::string, double> constants;
    std::optional<std::string> table;  ///< The path of problem.data.
    ConstraintList constraints;
    std::size_t values = 1;  ///< It is the number of objectives.

    /// Returns what a process is told through its environment, each as NAME=VALUE.
    std::vector<std::string> variables(WorkerNumber worker) const;

    InputError cannot_start(const std::system_error& error) const;
    std::string late_cause() const;

    /// Reads `failed [reason]`, or else the values and then each listed constraint. One value alone may be
    /// followed by a violation.
    std::optional<Answer> parse_answer(std::string_view line) const;
    std::string not_an_answer(std::string_view text) const;

    /// Returns how much of a process's output may belong to one answer.
    std::size_t most_answer_bytes() const;
};

/// Returns the line on which a process reads a point.
std::string line_of_point(std::span<const double> point);

/// These return parts of the cause of a failure. A status is as waitpid gives it.
std::string how_it_ended(int status);
std::string with_stderr(const std::string& cause, std::string_view errors);

/// Slurm sends its SIGTERM to our children too. That is no fault of the point, which a resume scores again.
/// So after such a signal this waits a moment for the run to be cancelled.
void await_cancellation(int status, const std::atomic<bool>& cancelled);

/// Returns the two ends of a terminal if one can be opened, or else of a pipe.
Channel open_terminal();

/// Returns nothing if the stream is no terminal.
std::string terminal_name(const Descriptor& stream);

}  // namespace rookery
