// Times the real solver on fixed sizes, and compares it with the memory's copy rate. docs/performance.md
// gives the method.
#include <fmt/format.h>

#include <algorithm>
#include <array>

#include "kernels/system/stopwatch.hpp"
#include "src/cli/commands.hpp"
#include "src/cli/printing.hpp"
#include "src/cli/search_bench.hpp"
#include "src/driver/dry_run.hpp"
#include "src/driver/plan.hpp"
#include "src/driver/run.hpp"
#include "src/readers/text.hpp"
#include "src/study/quantile.hpp"

namespace rookery::cli {
namespace {

struct BenchSize {
    std::string_view name;
    Index islands;
    Index population;
    Index dimensions;
    std::string_view budget = "stop.seconds=0.5";
};

constexpr std::array cases{
    BenchSize{"65536x1024", 1, 65'536, 1024},
    BenchSize{"256x1048576", 1, 256, 1'048'576, "stop.seconds=1"},
    BenchSize{"100000x50", 1, 100'000, 50},
    BenchSize{"1024x1000", 1, 1024, 1000},
    BenchSize{"50x30", 1, 50, 30, "stop.iterations=300000"},
    BenchSize{"4224x64x32", 4224, 64, 32},
};

/// Position and velocity are read and written, and the particle's best is read.
constexpr Index accesses_per_coordinate = 5;

/// Returns the bytes read and written per second when the back end copies a buffer far larger than any cache.
double copy_rate(const Hardware& hardware) {
    constexpr int copies = 4;
    const Index bytes = least(Index{1} << 30, hardware.memory_bytes / 4);
    const std::unique_ptr<Backend> backend = hardware.make_backend();
    const Buffer<std::byte> from(*backend, bytes);
    const Buffer<std::byte> to(*backend, bytes);
    backend->commit();
    std::vector<double> rates;
    for (int trial = 0; trial < 5; ++trial) {
        const Stopwatch watch;
        for (int k = 0; k < copies; ++k) backend->copy(from.bytes(), to.bytes(), bytes);
        backend->wait();
        rates.push_back(2.0 * copies * static_cast<double>(bytes) / watch.seconds());
    }
    return median(rates);
}

class Bench {
  public:
    Bench(const Arguments& arguments, const RunContext& context) : arguments_(arguments), context_(context) {
        if (context.ranks().size() > 1) throw InputError("bench times one rank; start it without a launcher");
        for (const std::string& name : arguments.only) {
            if (name == "search" || std::ranges::find(cases, name, &BenchSize::name) != cases.end()) continue;
            std::string names;
            for (const BenchSize& known : cases) names += fmt::format(" {}", known.name);
            throw InputError(fmt::format("--only {} is not one of{} search", in_quotes(name), names));
        }
        const Entries given = gather_entries("", arguments.words);
        const Config config = config_of(request_for(cases.front(), "single"));
        if (given.contains("compute.precision")) precisions_ = {config.parameters.text("compute.precision")};
        hardware_ = context.claim(config.compute);
    }

    void run() const {
        const double rate = copy_rate(hardware_);
        Json all{{"build", describe_build()},
                 {"backend", hardware_.backend_name()},
                 {"device", hardware_.description()},
                 {"copy_bytes_per_second", rate},
                 {"cases", Json::array()}};
        say(fmt::format(
            "{} on {}\ncopy rate {:.1f} GB/s, read and written\n\n{:<13}{:<10}{:>14}{:>12}{:>11}{:>14}\n",
            describe_build(), hardware_.description(), rate / 1e9, "size", "precision", "us/iteration",
            "G coord/s", "% of copy", "bytes/coord"));
        for (const BenchSize& size : cases) {
            if (!is_wanted(size.name)) continue;
            for (const std::string& precision : precisions_)
                all["cases"].push_back(measure(size, precision, rate));
        }
        if (is_wanted("search"))
            say(searches_text(all["search"] = time_searches(hardware_, arguments_.repeats)));
        if (arguments_.json) print_json(context_, all);
    }

  private:
    static Config config_of(const Request& request) { return resolve(gather_entries("", request.overrides)); }

    bool is_wanted(std::string_view name) const {
        return arguments_.only.empty() || std::ranges::count(arguments_.only, name) > 0;
    }

    void say(const std::string& text) const {
        if (!arguments_.json) print(context_, text);
    }

    Request request_for(const BenchSize& size, const std::string& precision) const {
        Request request{
            .overrides = {"problem.name=rastrigin", fmt::format("problem.dimensions={}", size.dimensions),
                          fmt::format("algorithm.population={}", size.population),
                          fmt::format("islands.count={}", size.islands), "compute.precision=" + precision,
                          std::string(size.budget), "output.file=none"}};
        std::ranges::copy(arguments_.words, std::back_inserter(request.overrides));
        return request;
    }

    Json measure(const BenchSize& size, const std::string& precision, double rate) const {
        const Request request = request_for(size, precision);
        const Config config = config_of(request);
        Json row{{"name", size.name}, {"precision", precision}};
        if (dry_run(request, 1, context_).memory_bytes > hardware_.memory_bytes) {
            say(fmt::format("{:<13}{:<10}  does not fit in memory\n", size.name, precision));
            return row;
        }
        std::vector<double> times;
        Result result;
        for (int repeat = 0; repeat < arguments_.repeats; ++repeat) {
            result = solve(request, context_);
            times.push_back(result.solve_seconds /
                            static_cast<double>(greatest<Index>(result.iterations, 1)));
        }
        const double seconds = median(times);
        const auto coordinates = static_cast<double>(config.member_count() * result.dimensions);
        const double bytes = coordinates * accesses_per_coordinate * (precision == "single" ? 4 : 8);
        const double memory = static_cast<double>(result.memory_bytes) / coordinates;
        say(fmt::format("{:<13}{:<10}{:>14.2f}{:>12.2f}{:>11.1f}{:>14.2f}\n", size.name, precision,
                        1e6 * seconds, coordinates / seconds / 1e9, 100 * bytes / seconds / rate, memory));
        row.update({{"iterations", result.iterations},
                    {"seconds_per_iteration", seconds},
                    {"coordinates_per_second", coordinates / seconds},
                    {"fraction_of_copy_rate", bytes / seconds / rate},
                    {"memory_bytes_per_coordinate", memory}});
        return row;
    }

    const Arguments& arguments_;
    const RunContext& context_;
    std::vector<std::string> precisions_{"single", "double"};
    Hardware hardware_;
};

}  // namespace

Status bench_command(const Arguments& arguments, const mpi::Communicator& world) {
    const RunContext context(world, true);
    return context.run_collectively([&] {
        Bench(arguments, context).run();
        return Status::done;
    });
}

}  // namespace rookery::cli
