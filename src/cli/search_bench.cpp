#include "src/cli/search_bench.hpp"

#include <fmt/format.h>

#include "kernels/islands/best_search.hpp"
#include "kernels/system/stopwatch.hpp"
#include "src/study/quantile.hpp"

namespace rookery::cli {
namespace {

struct SearchTime {
    double seconds;
    Index winner;
};

std::vector<SearchTime> search_times(const Hardware& hardware, const std::vector<Index>& sizes, int repeats) {
    const std::unique_ptr<Backend> backend = hardware.make_backend();
    const std::vector<BestSearch> searches = declare_best_searches(*backend, sizes);
    backend->commit();
    std::vector<SearchTime> found;
    for (const BestSearch& search : searches) {
        const Stopwatch first;
        const Index winner = search(1);
        const int times = static_cast<int>(std::clamp(0.02 / first.seconds(), 1.0, 1000.0));
        std::vector<double> seconds;
        for (int repeat = 0; repeat < repeats; ++repeat) {
            const Stopwatch watch;
            search(times);
            seconds.push_back(watch.seconds() / times);
        }
        found.push_back({median(seconds), winner});
    }
    return found;
}

}  // namespace

Json time_searches(const Hardware& hardware, int repeats) {
    const Hardware core = assume_hardware({.backend = BackendKind::cpu, .threads = 1});
    const Index fitting = least(hardware.memory_bytes, core.memory_bytes) / 2 / bytes_of_a_member_state();
    std::vector<Index> sizes{1 << 10};
    while (sizes.back() < 1 << 26 && 4 * sizes.back() <= fitting) sizes.push_back(4 * sizes.back());
    const auto on_core = search_times(core, sizes, repeats);
    // The CPU always searches one island with one thread, so its time is the time of one core.
    const auto on_device =
        hardware.kind == BackendKind::cpu ? on_core : search_times(hardware, sizes, repeats);
    Json rows = Json::array();
    for (std::size_t k = 0; k < sizes.size(); ++k) {
        if (on_device[k].winner != on_core[k].winner)
            throw std::logic_error("the back ends find different bests");
        rows.push_back({{"scores", sizes[k]},
                        {"seconds", on_device[k].seconds},
                        {"one_core_seconds", on_core[k].seconds},
                        {"bytes_per_second",
                         static_cast<double>(sizes[k] * bytes_of_a_member_state()) / on_device[k].seconds}});
    }
    return rows;
}

std::string searches_text(const Json& searches) {
    std::string text = fmt::format("\n{:<13}{:>12}{:>12}{:>14}{:>11}\n", "best of", "us", "GB/s",
                                   "us, one core", "speed-up");
    for (const Json& row : searches) {
        const double seconds = row["seconds"];
        const double one_core = row["one_core_seconds"];
        text +=
            fmt::format("{:<13}{:>12.2f}{:>12.1f}{:>14.2f}{:>11.1f}\n", row["scores"].dump(), 1e6 * seconds,
                        row["bytes_per_second"].get<double>() / 1e9, 1e6 * one_core, one_core / seconds);
    }
    return text;
}

}  // namespace rookery::cli
