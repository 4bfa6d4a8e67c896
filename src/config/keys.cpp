#include "src/config/keys.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <numeric>

#include "kernels/algorithms/registry.hpp"
#include "src/problems/registry.hpp"
#include "src/problems/table_keys.hpp"
#include "src/readers/text.hpp"

namespace rookery {
namespace {

std::vector<Key> search_space_keys() {
    using enum KeyType;
    return {
        {"problem.dimensions", integer, "the number of coordinates (the length of a list of bounds)", {}, 1},
        {"problem.lower", coordinates, "the lower bounds (a built-in's usual box)"},
        {"problem.upper", coordinates, "the upper bounds"},
        {"problem.names", words, "a name for each coordinate"},
        {"problem.integers", indices, "coordinates that take whole values, by index from 0 or by name"},
        {"problem.choices.NAME", options,
         "the words or numbers that a coordinate may take, in place of its bounds"},
        {"problem.steps.NAME", number, "a coordinate takes only the multiples of this"},
        {"problem.log", indices, "coordinates that are searched on a log scale"},
        {.name = "problem.goal",
         .type = choice,
         .meaning = "whether to minimise or maximise, or a list with a goal for each objective (minimize; "
                    "maximize for sumcan)",
         .choices = {"minimize", "maximize"},
         .may_be_a_list = true},
        Key::optional_choice(
            "problem.derivatives",
            "how a local search gets gradients (automatic where the objective allows it, and "
            "else differences)",
            {"automatic", "differences", "none"}),
        {"problem.start", path, "a file of starting points, one a row, given to the islands in turn"},
        {"problem.start_lower", coordinates,
         "the lower bounds of the random starting points (problem.lower)"},
        {"problem.start_upper", coordinates,
         "the upper bounds of the random starting points (problem.upper)"},
    };
}

std::vector<Key> run_keys() {
    using enum KeyType;
    constexpr auto longest_run = static_cast<double>(most_iterations);
    constexpr double most_threads = 1024;
    return {
        {"stop.iterations",
         integer,
         "a budget of iterations (1000 if no budget is given, but no limit for auto)",
         {},
         0,
         longest_run},
        {"stop.evaluations", integer, "a budget of evaluations on all islands; it is never overdrawn", {}, 1},
        {"stop.seconds", number, "a budget of solving time", {}, 0},
        {"stop.job_seconds",
         number,
         "seconds from the program's start after which the run saves and exits with 75",
         {},
         0},
        {"stop.target", number, "a value that is good enough; tested at the end of an epoch"},
        {"stop.error",
         number,
         "a distance from a built-in's optimal value that is good enough; tested likewise",
         {},
         0},
        {"stop.stall",
         integer,
         "iterations without improvement that end the run; tested at the end of an epoch",
         {},
         1},
        {"stop.tolerance",
         number,
         "the least relative gain over stop.stall iterations that keeps the run going (0)",
         {},
         0,
         1},
        {"stop.settled", flag, "whether auto stops once its best has settled (true, unless it has a budget)"},
        Key::choice("compute.backend", "auto takes cuda if every rank has a GPU",
                    {"auto", "cuda", "cpu", "opencl"}),
        {.name = "compute.device",
         .type = integer,
         .meaning = "an OpenCL device's number in `rookery devices` (a node's ranks share out its GPUs)",
         .least = 0,
         .may_differ_by_rank = true},
        Key::choice("compute.precision", "the precision of positions and values", {"double", "single"}),
        {"compute.slices",
         integer,
         "ranks that share out an island's coordinates (the fewest that use every rank and fit)",
         {},
         1},
        {"compute.memory", integer, "the most bytes that a rank's islands may take (what is free)", {}, 1},
        {"compute.sliced_path", flag, "takes the sliced code path even with one slice, to measure its cost"},
        {"compute.time_stages", flag,
         "times the stages of cuckoo and cma, and the collectives between GPU slices, by waiting for each"},
        {.name = "compute.threads",
         .type = integer,
         .meaning = "CPU threads on each rank (the cores it is given)",
         .least = 1,
         .most = most_threads,
         .may_differ_by_rank = true},
        {.name = "output.file",
         .type = path,
         .meaning = "the HDF5 file, or `none` (a new name in the current folder)",
         .keyword = "none",
         .may_differ_by_rank = true},
        {"output.checkpoint_seconds", number, "time between saves", 600.0, 0},
        {"output.front",
         integer,
         "the most points that a run with several objectives keeps (100)",
         {},
         2,
         1 << 24},
        {"output.state", flag, "whether the final file holds the populations", true},
        {"output.trace_every",
         integer,
         "iterations between records of every position, for rookery-plot (0: none)",
         {},
         0,
         longest_run},
        {"output.trace_bytes", integer, "the size at which the trace ends (64 MiB)", {}, 1},
    };
}

std::vector<Key> make_keys() {
    std::vector<Key> keys{
        {"seed", KeyType::seed, "any 64-bit number; it fixes the run bit for bit", Index{1}}};
    const auto add = [&](const std::vector<Key>& more) {
        std::ranges::copy_if(more, std::back_inserter(keys),
                             [&](const Key& key) { return !find_key(keys, key.name); });
    };
    for (const ProblemKindInfo& kind : problem_kinds()) add(kind.keys);
    add(table_option_keys());
    add(search_space_keys());
    std::vector<std::string> names{std::string(auto_name)};
    for (const Algorithm& algorithm : algorithms()) names.push_back(algorithm.name);
    add({Key::optional_choice(
        "algorithm.name", "the search method (pso; binary-pso for a knapsack; nsga2 for several objectives)",
        names)});
    add(island_keys());
    add(run_keys());
    // A kind of problem may bring an output of its own, which is listed with the others.
    std::ranges::stable_partition(keys, [](const Key& key) { return !key.name.starts_with("output."); });
    return keys;
}

std::size_t edit_distance(std::string_view a, std::string_view b) {
    std::vector<std::size_t> row(b.size() + 1);
    std::iota(row.begin(), row.end(), 0);
    for (const char letter : a) {
        std::size_t diagonal = row[0]++;
        for (std::size_t j = 1; j < row.size(); ++j) {
            const std::size_t replaced = diagonal + (letter == b[j - 1] ? 0 : 1);
            diagonal = row[j];
            row[j] = std::min({replaced, row[j] + 1, row[j - 1] + 1});
        }
    }
    return row.back();
}

std::string_view last_part(std::string_view name) { return name.substr(name.rfind('.') + 1); }

}  // namespace

const std::vector<Key>& shared_keys() {
    static const std::vector<Key> keys = make_keys();
    return keys;
}

bool has_flag(std::string_view name, bool Key::*flag) {
    const Key* key = find_key(shared_keys(), name);
    return key != nullptr && key->*flag;
}

const std::vector<Key>& mix_keys() {
    static const std::vector<Key> keys = [] {
        std::vector<Key> all;
        for (const Algorithm& algorithm : algorithms())
            std::ranges::move(keys_in_a_mix(algorithm), std::back_inserter(all));
        return all;
    }();
    return keys;
}

KeyLists all_key_lists() {
    KeyLists lists{&shared_keys()};
    for (const Algorithm& algorithm : algorithms()) lists.push_back(&algorithm.keys);
    lists.push_back(&auto_keys());
    lists.push_back(&mix_keys());
    return lists;
}

const Key* find_any_key(std::string_view name) {
    for (const auto* keys : all_key_lists()) {
        if (const Key* key = find_key(*keys, name)) return key;
    }
    return nullptr;
}

void refuse_unknown(const std::string& name, const KeyLists& known) {
    if ((name.starts_with("study.") || name.starts_with("sweep.")) && known.front() == &shared_keys())
        throw KeyError(name, name + " belongs in the file that `rookery study` runs");
    std::vector<std::string> names;
    for (const auto* keys : known) {
        for (const Key& key : *keys) names.push_back(key.name);
    }
    throw KeyError(name, fmt::format("unknown key {}; the nearest is {} (`rookery list` shows them all)",
                                     in_quotes(name), nearest(lowered(name), names)));
}

std::string nearest(std::string_view word, const std::vector<std::string>& candidates) {
    word = word.substr(0, 200);
    // The last part of a key counts most, so that a key in the wrong section, or in none, is still matched.
    return *std::ranges::min_element(candidates, {}, [&](const std::string& candidate) {
        const bool abbreviated =
            last_part(word).size() >= 3 && last_part(candidate).starts_with(last_part(word));
        return (abbreviated ? 0 : 3 * edit_distance(last_part(word), last_part(candidate))) +
               edit_distance(word.substr(0, word.size() - last_part(word).size()),
                             candidate.substr(0, candidate.size() - last_part(candidate).size())) /
                   2;
    });
}

}  // namespace rookery
