#include "src/problems/knapsack/knapsack_kind.hpp"

#include <algorithm>
#include <cmath>

#include "kernels/knapsack/relaxation.hpp"
#include "src/config/keys.hpp"
#include "src/problems/key_files.hpp"
#include "src/problems/table_keys.hpp"
#include "src/readers/knapsack/exact_knapsack.hpp"
#include "src/readers/knapsack/knapsack_file.hpp"
#include "src/readers/knapsack/knapsack_recipe.hpp"
#include "src/readers/text.hpp"

namespace rookery {
namespace {

constexpr const char* file_key = "problem.knapsack";

void refuse_keys_of_functions(const Parameters& keys) {
    for (const char* key : {"problem.dimensions", "problem.lower", "problem.upper", "problem.start_lower",
                            "problem.start_upper", "problem.integers", "problem.log", "problem.names"}) {
        if (keys.has(key))
            throw KeyError(
                key, fmt::format("{} does not go with problem.knapsack, whose file gives the items", key));
    }
    if (keys.find<std::string>("problem.goal") == "minimize")
        throw KeyError("problem.goal", "problem.goal = minimize, but a knapsack's profit is maximised");
}

/// What generate-knapsack writes by default for a size such as 500x30.
Matrix random_listing(const std::string& size) {
    constexpr double most_weights = 1e8;
    const std::size_t cross = lowered(size).find('x');
    const double items = parse_number(size.substr(0, cross)).value_or(0);
    const double constraints =
        cross == std::string::npos ? 0 : parse_number(size.substr(cross + 1)).value_or(0);
    const auto is_count = [](double number) { return number >= 1 && number == std::floor(number); };
    if (!is_count(items) || !is_count(constraints) || items * constraints > most_weights) {
        throw InputError(
            fmt::format("random needs problem.instance = ITEMSxCONSTRAINTS, such as 500x30, with at "
                        "most {:.0f} weights; generate-knapsack writes larger ones",
                        most_weights));
    }
    std::string text;
    write_knapsack({static_cast<Index>(items), static_cast<Index>(constraints)},
                   [&](const std::string& piece) { text += piece; });
    return parse_knapsack(text, "random").table;
}

/// The keys of a table are only for a spreadsheet, so any of them says that the file is one.
KnapsackChoice choice_of(const Parameters& keys) {
    KnapsackChoice choice{.instance = keys.find<std::string>("problem.instance"),
                          .sheet = table_options(keys, "problem.")};
    if (keys.has("problem.layout"))
        choice.layout = keys.choice<KnapsackLayout>(*find_key(shared_keys(), "problem.layout"));
    const bool may_be_sheet =
        keys.text(file_key) != "random" && choice.layout.value_or(KnapsackLayout::csv) == KnapsackLayout::csv;
    for (const char* key : table_option_keys) {
        if (!may_be_sheet) refuse_idle_key(keys, key, "a spreadsheet in problem.knapsack");
        if (keys.has(key)) choice.layout = KnapsackLayout::csv;
    }
    return choice;
}

Matrix read_listing(const std::string& path, const KnapsackChoice& choice, Config& config) {
    if (path == "random") return random_listing(choice.instance.value_or(""));
    KnapsackListing listing = parse_knapsack(read_text(path), path, choice);
    config.warnings.insert(config.warnings.end(), listing.warnings.begin(), listing.warnings.end());
    if (!listing.item_names.empty())
        config.inputs.texts[knapsack_items_key] = joined_lines(listing.item_names);
    if (!listing.budget_names.empty())
        config.inputs.texts[knapsack_budgets_key] = joined_lines(listing.budget_names);
    return std::move(listing.table);
}

std::vector<std::string> names_under(const char* key, Index count, const Inputs& inputs) {
    if (!inputs.texts.contains(key)) return {};
    std::vector<std::string> names = split_lines(inputs.texts.at(key));
    if (std::ssize(names) != count)
        throw InputError(fmt::format("the saved {} do not match the knapsack", key));
    return names;
}

/// It is saved with the run, since the meaning of the saved bits depends on it.
knapsack::Solution relaxation_of(const knapsack::Instance& instance, Config& config) {
    auto& saved = config.inputs.numbers["problem.knapsack.relaxation"];
    if (!saved) {
        knapsack::Solution found = knapsack::relax(instance, config.check_stop);
        found.shares.insert(found.shares.end(), found.duals.begin(), found.duals.end());
        saved = std::make_shared<const Matrix>(Matrix{1, std::ssize(found.shares), std::move(found.shares)});
    }
    const std::vector<double>& cells = saved->cells;
    if (std::ssize(cells) != instance.items() + instance.constraints() ||
        !std::ranges::all_of(cells, [](double x) { return x >= 0 && std::isfinite(x); })) {
        throw InputError("the saved relaxation does not match the knapsack");
    }
    const auto prices = cells.begin() + instance.items();
    return {{cells.begin(), prices}, {prices, cells.end()}};
}

}  // namespace

void load_knapsack(Config& config) {
    refuse_keys_of_functions(config.parameters);
    config.parameters.set("problem.goal", "maximize");
    const KnapsackChoice choice = choice_of(config.parameters);
    const auto table = numbers_from_file(
        config, file_key, [&](const std::string& path) { return read_listing(path, choice, config); });
    knapsack::Instance instance = exact_knapsack(*table, config.parameters.text(file_key), config.warnings);
    instance.budget_names = names_under(knapsack_budgets_key, instance.constraints(), config.inputs);
    instance.relaxed = relaxation_of(instance, config);
    if (const double bound = knapsack::upper_bound(instance); instance.stated_optimum > bound) {
        config.warnings.push_back(fmt::format(
            "the file states an optimum of {}, but no selection can pass {:.12g}; is problem.layout right?",
            *instance.stated_optimum, bound));
    }

    Problem& problem = config.problem;
    problem.objective.traits = {Form::whole, 0, true};
    problem.dimensions = instance.items();
    problem.maximize = true;
    problem.upper = Coordinates(1.0);
    problem.names = names_under(knapsack_items_key, instance.items(), config.inputs);
    problem.details = std::make_shared<const knapsack::Instance>(std::move(instance));
}

}  // namespace rookery
