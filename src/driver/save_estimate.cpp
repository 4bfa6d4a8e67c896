#include "src/driver/save_estimate.hpp"

#include <fmt/format.h>

#include <cmath>
#include <cstdlib>
#include <ctime>

#include "kernels/system/wording.hpp"
#include "src/readers/text.hpp"

namespace rookery {
namespace {

/// HDF5 takes about this much for a file's attributes and headers, and for the header of each array.
constexpr Index header_bytes = Index{20} << 10;
constexpr Index array_header_bytes = 700;

/// This is room for all headers, the longest history and the state that the solver keeps for the whole run.
constexpr Index most_small_bytes = Index{1} << 20;

/// scripts/slurm/site.sh has the same default.
constexpr double usual_seconds_to_save = 120;

std::optional<double> positive_variable(const char* name, const char* unit) {
    const char* text = std::getenv(name);
    if (text == nullptr || *text == '\0') return std::nullopt;
    const std::optional<double> number = parse_number(text);
    if (number && *number > 0 && std::isfinite(*number)) return number;
    throw InputError(fmt::format("{} = {} is not a positive number of {}", name, in_quotes(text), unit));
}

Index full_trace_bytes(const Config& config) {
    const Index every = config.output.trace_every;
    if (every == 0) return 0;
    const Index frames = least(config.most_trace_frames() - 1, config.stop.iteration_limit() / every) + 1;
    return frames * config.member_count() * config.problem.dimensions * Index{sizeof(float)};
}

Index saved_input_bytes(const Inputs& inputs) {
    std::size_t bytes = 0;
    for (const auto& [key, matrix] : inputs.numbers) bytes += matrix->cells.size() * sizeof(double);
    for (const auto& [key, text] : inputs.texts) bytes += text.size();
    return static_cast<Index>(bytes);
}

/// Returns the time from stop.job_seconds to the job's limit, where Slurm tells of that limit.
std::optional<double> seconds_after_own_limit(const Config& config, double job_age) {
    const char* end = std::getenv("SLURM_JOB_END_TIME");
    const std::optional<double> ends_at = end != nullptr ? parse_number(end) : std::nullopt;
    if (!ends_at || !config.stop.job_seconds) return std::nullopt;
    return *ends_at - static_cast<double>(std::time(nullptr)) + job_age - *config.stop.job_seconds;
}

std::string readable_size(SaveSize size) {
    return (size.is_upper_bound ? "at most " : "about ") + readable_bytes(size.bytes);
}

}  // namespace

SaveSize size_of_save(const Config& config, Solver& solver) {
    Index bytes = header_bytes + full_trace_bytes(config) + saved_input_bytes(config.inputs);
    for (const DistributedArray& array : solver.snapshot(true))
        bytes += array_header_bytes + array.whole().size() * bytes_of(array.element);
    return {bytes, false};
}

SaveSize bound_on_save(const Config& config, const RankResources& first_rank) {
    const mpi::Grid grid = first_rank.grid();
    // The first rank has the widest slice and the most islands, but in a mix another may have larger ones.
    Index declared = first_rank.memory_bytes();
    for (int group = 1; group < grid.rank_groups; ++group) {
        declared +=
            config.is_mix()
                ? RankResources(config, first_rank.hardware(), grid, group * grid.group_size()).memory_bytes()
                : first_rank.memory_bytes();
    }
    constexpr Index scores_of_an_island = 5;
    const Index dimensions = config.problem.dimensions;
    // A front is saved as a result and as state, and its values once more for the rule that settles it.
    const Index objectives = std::ssize(config.problem.objectives);
    const Index front = objectives == 0 ? 0 : config.front_size * (2 * dimensions + 3 * objectives);
    const Index results = front + dimensions + config.island_count() * (dimensions + scores_of_an_island);
    const Index chunked =
        results * Index{sizeof(double)} + full_trace_bytes(config) + saved_input_bytes(config.inputs);
    // A last chunk is stored at full size, which adds up to a third.
    return {most_small_bytes + declared * grid.slices + chunked + chunked / 3, true};
}

SaveAllowance::SaveAllowance(const Config& config, double job_age)
    : period_(config.output.checkpoint_seconds),
      gigabytes_per_second_(positive_variable("ROOKERY_SAVE_RATE", "GB/s").value_or(1)),
      seconds_after_signal_(positive_variable("ROOKERY_SECONDS_TO_SAVE", "seconds")),
      seconds_after_own_limit_(seconds_after_own_limit(config, job_age)) {}

double SaveAllowance::seconds_for(SaveSize size) const {
    return static_cast<double>(size.bytes) / (1e9 * gigabytes_per_second_);
}

std::string SaveAllowance::describe(SaveSize size) const {
    const double seconds = seconds_for(size);
    const std::string time =
        fmt::format("; that takes {:.0f} s at an estimated {} GB/s", seconds, gigabytes_per_second_);
    return fmt::format("saves     {} every {} s{}", readable_size(size), period_, seconds < 1 ? "" : time);
}

std::optional<std::string> SaveAllowance::warning(SaveSize size) const {
    // Whichever comes first stops the run.
    const double allowed =
        std::max(seconds_after_signal_, seconds_after_own_limit_).value_or(usual_seconds_to_save);
    const double needed = 2 * seconds_for(size);
    if (needed <= allowed) return std::nullopt;
    const std::string shortage =
        seconds_after_own_limit_ > seconds_after_signal_
            ? fmt::format("stop.job_seconds leaves {:.0f} s of the job; lower it", std::max(allowed, 0.0))
            : fmt::format("the time to save is {} s{}; raise seconds_to_save in the Slurm scripts' site.sh",
                          allowed, seconds_after_signal_ ? "" : " by default");
    return fmt::format(
        "a job may be killed before it is saved: a save is {}, which takes {:.0f} s at an estimated {} GB/s. "
        "The last one may wait as long for a checkpoint, so allow {:.0f} s. But {}, or give the disk's "
        "rate in ROOKERY_SAVE_RATE",
        readable_size(size), seconds_for(size), gigabytes_per_second_, std::ceil(needed), shortage);
}

}  // namespace rookery
