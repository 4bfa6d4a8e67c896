#include "src/problems/levels.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <set>

#include "src/problems/names.hpp"
#include "src/readers/text.hpp"

namespace rookery {
namespace {

constexpr std::string_view choices_prefix = "problem.choices.";
constexpr std::string_view steps_prefix = "problem.steps.";

Index coordinate_of(const std::string& key, const Problem& problem) {
    const std::string name =
        key.substr(key.starts_with(steps_prefix) ? steps_prefix.size() : choices_prefix.size());
    const Index i = std::ranges::find(problem.names, name) - problem.names.begin();
    if (i == std::ssize(problem.names))
        throw KeyError(key, fmt::format("{}: {} is not in problem.names", key, in_quotes(name)));
    if (problem.levels.contains(i))
        throw KeyError(key, fmt::format("{}: {} has choices too; leave one out", key, name));
    if (std::ranges::binary_search(problem.integers, i))
        throw KeyError(key,
                       fmt::format("{}: {} is in problem.integers too; take it out of that list", key, name));
    return i;
}

/// Returns the number of choices.
Index add_choices(const std::string& key, const Value& value, Index i, Problem& problem) {
    if (std::ranges::binary_search(problem.logarithmic, i))
        throw KeyError(key, key + ": a choice has no log scale; take it out of problem.log");
    if (const auto* words = std::get_if<std::vector<std::string>>(&value)) {
        for (std::set<std::string> seen; const std::string& word : *words) {
            if (!is_one_line(word) || !seen.insert(word).second)
                throw KeyError(key, fmt::format("{}: {} is empty, is not one line, or comes twice", key,
                                                in_quotes(word)));
        }
        problem.levels[i] = {.is_unordered = true};
        problem.words[i] = *words;
        return std::ssize(*words);
    }
    const auto& numbers = std::get<std::vector<double>>(value);
    if (numbers.empty() || !std::ranges::all_of(numbers, [](double x) { return std::isfinite(x); }))
        throw KeyError(key, key + " must list some words, or some finite numbers");
    const std::set<double> rising(numbers.begin(), numbers.end());
    problem.levels[i] = {.first_choice = std::ssize(problem.choices)};
    problem.choices.insert(problem.choices.end(), rising.begin(), rising.end());
    return std::ssize(rising);
}

/// A step that is a short decimal becomes a whole number over a power of ten.
Levels multiples_of(double step) {
    constexpr int most_decimals = 15;
    double divisor = 1;
    for (int decimals = 0; decimals <= most_decimals; ++decimals, divisor *= 10) {
        if (std::rint(step * divisor) / divisor == step) return {std::rint(step * divisor), divisor};
    }
    return {step};
}

/// Returns the outermost level that lies within a lower (-1) or an upper (+1) bound.
double level_within(const Problem& problem, Index i, double bound, int direction) {
    const double nearest = problem.level_of(i, bound);
    return (problem.value_at_level(i, nearest) - bound) * direction > 0 ? nearest - direction : nearest;
}

class Sides {
  public:
    Sides(Coordinates& lower, Coordinates& upper) : lower_(lower), upper_(upper) {}

    void set(Index i, double low, double high) {
        lows_[i] = low;
        highs_[i] = high;
    }

    void round_to_steps(const std::string& key, const Problem& problem, Index i) {
        constexpr double most_levels = 0x1p50;
        set(i, level_within(problem, i, lower_[i], -1), level_within(problem, i, upper_[i], +1));
        const std::string bounds = fmt::format("the bounds [{}, {}]", lower_[i], upper_[i]);
        if (!(std::max(-lows_[i], highs_[i]) < most_levels))
            throw KeyError(key, fmt::format("{} is too fine for {}; leave it out", key, bounds));
        if (lows_[i] > highs_[i])
            throw KeyError(key, fmt::format("{}: {} hold no multiple of it", key, bounds));
    }

    void apply() {
        lower_ = replaced(lower_, lows_);
        upper_ = replaced(upper_, highs_);
    }

  private:
    static Coordinates replaced(const Coordinates& side, const std::map<Index, double>& own) {
        return Coordinates([side, own](Index i) { return own.contains(i) ? own.at(i) : side[i]; });
    }

    Coordinates& lower_;
    Coordinates& upper_;
    std::map<Index, double> lows_;
    std::map<Index, double> highs_;
};

}  // namespace

Index count_choices(const Parameters& parameters) {
    return std::ranges::count_if(parameters.all(),
                                 [](const auto& entry) { return entry.first.starts_with(choices_prefix); });
}

void load_levels(const Parameters& parameters, Problem& problem) {
    std::array boxes{Sides(problem.lower, problem.upper), Sides(problem.start_lower, problem.start_upper)};
    for (const auto& [key, value] : parameters.all()) {
        if (key.starts_with(choices_prefix)) {
            const Index i = coordinate_of(key, problem);
            const Index count = add_choices(key, value, i, problem);
            for (Sides& box : boxes) box.set(i, 0, static_cast<double>(count - 1));
        } else if (key.starts_with(steps_prefix)) {
            const Index i = coordinate_of(key, problem);
            if (std::get<double>(value) <= 0) throw KeyError(key, key + " must be above 0");
            problem.levels[i] = multiples_of(std::get<double>(value));
            for (Sides& box : boxes) box.round_to_steps(key, problem, i);
        }
    }
    if (problem.levels.empty()) return;
    for (Sides& box : boxes) box.apply();
    for (const auto& [i, levels] : problem.levels) problem.integers.push_back(i);
    std::ranges::sort(problem.integers);
}

double checked_level(const Problem& problem, Index i, double value, const std::string& place) {
    const double level = math::clamp(problem.level_of(i, value), problem.lower[i], problem.upper[i]);
    const double nearest = problem.value_at_level(i, level);
    if (std::abs(nearest - value) <= 1e-6 * std::abs(nearest)) return level;
    throw InputError(fmt::format(
        "{}{} cannot be {}; the nearest {} is {}", place, problem.names[static_cast<std::size_t>(i)], value,
        problem.words.contains(i) ? "place of a word, from 0," : "value that it takes", nearest));
}

std::map<std::int64_t, std::string> words_at(const Problem& problem, std::span<const double> position) {
    std::map<std::int64_t, std::string> found;
    for (const auto& [i, words] : problem.words) {
        const double place = i < std::ssize(position) ? position[static_cast<std::size_t>(i)] : -1;
        if (place >= 0 && place < static_cast<double>(words.size()))
            found[i] = words[static_cast<std::size_t>(place)];
    }
    return found;
}

}  // namespace rookery
