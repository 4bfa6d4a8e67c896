#include "src/config/keys.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <numeric>

#include "kernels/algorithms/registry.hpp"
#include "kernels/core/random.hpp"
#include "kernels/objective_code/builtins.hpp"
#include "src/config/objective_keys.hpp"
#include "src/readers/text.hpp"

namespace rookery {
namespace {

constexpr double most_iterations = static_cast<double>(Index{1} << (iteration_bits - 1));
constexpr double most_members = 1U << 31;
constexpr double most_migrants = 256;  // Each costs a scan of its island.
constexpr double most_threads = 1024;

/// A choice whose default is none of them, or depends on other keys.
template <class Table>
Key choice_from(std::string name, std::string meaning, const Table& table) {
    Key key{std::move(name), KeyType::choice, std::move(meaning)};
    for (const auto& entry : table) key.choices.emplace_back(entry.name);
    return key;
}

Key without_default(Key key) {
    key.fallback.reset();
    return key;
}

std::vector<Key> make_keys() {
    using enum KeyType;
    return {
        {"seed", seed, "any 64-bit number; it fixes the run bit for bit", Index{1}},
        choice_from("problem.name", "a built-in function", builtins()),
        {"problem.source", path, "an objective file, in C++"},
        {"problem.library", path, "a shared library that defines rookery_score"},
        {"problem.command", words, "a program that reads a point a line and answers `value [violation]`"},
        {"problem.knapsack", path, "a knapsack: an OR-Library file, a spreadsheet's CSV, or `random`"},
        {"problem.instance", text,
         "which knapsack of a file of several, by index from 0 or name; or a random one's size, as 500x30"},
        without_default(Key::choice("problem.layout", "of the knapsack's file (told from its content)",
                                    {"single", "several", "sac94", "mknap2", "by-item", "csv"})),
        {"problem.folder", path, "where the command runs (the folder of the file that names it)"},
        {"problem.timeout",
         number,
         "seconds after which the command's answer is given up (no limit)",
         {},
         1e-3},
        {"problem.data", path, "a table of numbers for the objective"},
        {"problem.columns", indices,
         "the table's columns to read, in this order, by index from 0 or by name; of a knapsack's sheet, the "
         "name, the profit and the weights (all)"},
        {"problem.lines", text, "the table's lines to read, counted from 1, as `5..120` or `5..` (all)"},
        without_default(Key::choice(
            "problem.decimal",
            "the table's decimal mark; the other one may then mark thousands (told from its content)",
            {"point", "comma", ".", ","})),
        {"problem.missing", words, "further spellings of a cell with no value, which is read as NaN"},
        {"problem.constants.NAME", number, "a number that the objective file reads as NAME"},
        {"problem.names", words, "a name for each coordinate"},
        {"problem.integers", indices, "coordinates that take whole values, by index from 0 or by name"},
        {"problem.log", indices, "coordinates that are searched on a log scale"},
        {"problem.dimensions", integer, "the number of coordinates (the length of a list of bounds)", {}, 1},
        {"problem.lower", coordinates, "the lower bounds (a built-in's usual box)"},
        {"problem.upper", coordinates, "the upper bounds"},
        {"problem.shift", path, "a file of coordinates, or `random`: puts a built-in's optimum there"},
        without_default(Key::choice("problem.goal", "(minimize, but for sumcan)", {"minimize", "maximize"})),
        {"problem.start", path, "a file of starting points, one a row, dealt to the islands in turn"},
        {"problem.start_lower", coordinates, "the box that the other starts are drawn from (the bounds)"},
        {"problem.start_upper", coordinates, "its upper side"},
        choice_from("algorithm.name", "the search method (pso; binary-pso for a knapsack)", algorithms()),
        {"algorithm.population",
         integer,
         "members of each island (the algorithm's default)",
         {},
         1,
         most_members},
        {"islands.count",
         integer,
         "populations in all, on any number of ranks (the algorithm's default)",
         {},
         1},
        {"islands.interval",
         integer,
         "iterations in an epoch (the algorithm's default)",
         {},
         1,
         most_iterations},
        without_default(
            Key::choice("islands.topology",
                        "where migrants go: from the best island to all, to the next island, or nowhere "
                        "(leader; ring for cuckoo; none for de, and for binary-pso with repair)",
                        {"leader", "ring", "none"})),
        {"islands.migrants", integer, "members that an island sends in an epoch", Index{1}, 0, most_migrants},
        {"islands.restart",
         integer,
         "iterations without gain after which an island starts afresh, as one that has converged does; 0 for "
         "never (0; 1000 for cuckoo, and for binary-pso with repair; for de, 20 a dimension, from 100 to "
         "10000)",
         {},
         0},
        {"stop.iterations",
         integer,
         "a budget of iterations (1000 if no budget is given)",
         {},
         0,
         most_iterations},
        {"stop.evaluations", integer, "a budget of evaluations on all islands; it is never overdrawn", {}, 1},
        {"stop.seconds", number, "a budget of solving time", {}, 0},
        {"stop.job_seconds", number, "a limit on this start, set-up included: save, and exit 75", {}, 0},
        {"stop.target", number, "a value that is good enough; tested at the end of an epoch"},
        {"stop.stall", integer, "iterations without a better best; tested at the end of an epoch", {}, 1},
        Key::choice("compute.backend", "auto takes cuda if every rank has a GPU", {"auto", "cuda", "cpu"}),
        Key::choice("compute.precision", "of positions and values", {"double", "single"}),
        {"compute.slices",
         integer,
         "ranks that share out an island's coordinates (the fewest that use every rank and fit)",
         {},
         1},
        {"compute.memory", integer, "the most bytes that a rank's islands may take (what is free)", {}, 1},
        {"compute.sliced_path", flag, "takes the sliced code path even with one slice, to measure its cost"},
        {"compute.time_stages", flag,
         "waits around cuckoo's stages, and a GPU's slices' collectives, to time them"},
        {"compute.threads", integer, "CPU threads on each rank (the cores it is given)", {}, 1, most_threads},
        {"output.file", path, "the HDF5 file, or `none` (a new name in the current folder)"},
        {"output.checkpoint_seconds", number, "time between saves", 600.0, 0},
        {"output.state", flag, "whether the final file holds the populations", true},
        {"output.trace_every",
         integer,
         "iterations between records of every position, for rookery-plot (0: none)",
         {},
         0,
         most_iterations},
        {"output.trace_bytes", integer, "the size at which the trace ends (64 MiB)", {}, 1},
    };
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

const Key* find_key(const std::vector<Key>& keys, std::string_view name) {
    if (name.starts_with(constants_prefix)) name = "problem.constants.NAME";
    const auto found = std::ranges::find(keys, name, &Key::name);
    return found == keys.end() ? nullptr : &*found;
}

KeyLists all_key_lists() {
    KeyLists lists{&shared_keys()};
    for (const Algorithm& algorithm : algorithms()) lists.push_back(&algorithm.keys);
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
    // The last part counts most, so that a key in the wrong section, or in none, still finds its place.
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
