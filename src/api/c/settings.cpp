#include "src/api/c/settings.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "src/config/algorithm_choice.hpp"
#include "src/config/value_parser.hpp"
#include "src/problems/table_keys.hpp"
#include "src/readers/text.hpp"

namespace rookery::c {
namespace {

/// It stands where the name of a file would.
constexpr const char* in_memory = "(in memory)";

Entry entry_of(Value value) { return {std::move(value), "", ""}; }

}  // namespace

Settings::Settings(Index dimensions, const double* lower, const double* upper) {
    if (dimensions != 0 || lower != nullptr || upper != nullptr)
        entries_["problem.dimensions"] = entry_of(dimensions);
    set_bounds("problem.lower", lower, dimensions);
    set_bounds("problem.upper", upper, dimensions);
}

void Settings::set_bounds(const std::string& key, const double* bounds, Index dimensions) {
    if (bounds == nullptr || dimensions < 1) return;
    // One number keeps the saved configuration short, and the run need not hold a bound for each coordinate.
    const bool is_even = std::all_of(bounds, bounds + dimensions, [&](double x) { return x == *bounds; });
    entries_[key] = entry_of(is_even ? Value(*bounds) : Value(std::vector(bounds, bounds + dimensions)));
}

void Settings::set(const std::string& key, const std::string& text) {
    if (key.find('=') != std::string::npos)
        throw InputError(fmt::format("\"{}\" is no key; give its value as an argument of its own", key));
    apply_overrides(entries_, {key + "=" + text});
    forget_numbers(key);
}

void Settings::set(const std::string& key, Matrix numbers) {
    if (key == "problem.start") {
        set(key, in_memory);
        starts_ = std::move(numbers);
    } else if (key == "problem.data" || key == "problem.shift") {
        set(key, in_memory);
        inputs_.numbers[key] = std::make_shared<const Matrix>(std::move(numbers));
    } else if (numbers.rows > 1 && numbers.columns > 1) {
        throw InputError(fmt::format("{} is given {} rows of {} numbers, but it takes no table", key,
                                     numbers.rows, numbers.columns));
    } else if (numbers.cells.size() == 1) {
        // As text, one number also serves a key that takes a list or a name.
        set(key, fmt::to_string(numbers.cells.front()));
    } else {
        forget_numbers(key);
        entries_[key] = entry_of(std::move(numbers.cells));
    }
}

void Settings::forget_numbers(const std::string& key) {
    inputs_.numbers.erase(key);
    if (key == "problem.start") starts_.reset();
}

Entries Settings::entries(bool has_function) const {
    Entries entries = entries_;
    if (!has_mix(entries)) entries.try_emplace("algorithm.name", entry_of("auto"));
    entries.try_emplace("output.file", entry_of("none"));
    if (has_function) entries["problem.function"] = entry_of("values");
    return entries;
}

// The reader of files applies a table's keys, and it never sees this table.
Inputs Settings::inputs() const {
    Inputs inputs = inputs_;
    const auto table = inputs.numbers.find("problem.data");
    if (table == inputs.numbers.end()) return inputs;
    for (const Key& key : table_option_keys()) {
        const auto entry = entries_.find(key.name);
        if (entry == entries_.end()) continue;
        if (key.name != "problem.header")
            throw InputError(key.name + " is for a file, but problem.data is given as numbers; leave it out");
        const auto names = std::get<std::vector<std::string>>(typed(key, entry->second));
        if (std::ssize(names) != table->second->columns) {
            throw InputError(fmt::format("problem.header has {} names, but problem.data has {} columns",
                                         names.size(), table->second->columns));
        }
        inputs.texts["problem.data.names"] = joined_lines(names);
    }
    return inputs;
}

}  // namespace rookery::c
