// This kind of problem is a multidimensional knapsack, which binary-pso searches without an objective
// function.
#include <algorithm>
#include <cmath>
#include <set>

#include "kernels/knapsack/relaxation.hpp"
#include "kernels/system/wording.hpp"
#include "src/problems/knapsack/knapsack_recipe.hpp"
#include "src/problems/knapsack/packing.hpp"
#include "src/problems/knapsack/presolve.hpp"
#include "src/problems/registry.hpp"
#include "src/problems/search_space.hpp"
#include "src/problems/table_keys.hpp"
#include "src/readers/knapsack/exact_knapsack.hpp"
#include "src/readers/knapsack/knapsack_file.hpp"
#include "src/readers/text.hpp"

namespace rookery {
namespace {

constexpr const char* file_key = "problem.knapsack";
constexpr const char* items_key = "problem.knapsack.items";
constexpr const char* budgets_key = "problem.knapsack.budgets";
constexpr const char* rules_key = "problem.knapsack.rules";
constexpr const char* groups_key = "problem.knapsack.groups";

Key layout_key() {
    return Key::optional_choice(
        "problem.layout", "the layout of the knapsack's file (told from its content)",
        {"single", "several", "sac94", "mknap2", "by-item", "csv", "classic", "pisinger"});
}

void refuse_keys_of_functions(const Parameters& keys) {
    for (const char* key : {"problem.dimensions", "problem.lower", "problem.upper", "problem.start_lower",
                            "problem.start_upper", "problem.integers", "problem.log", "problem.names"}) {
        if (keys.has(key))
            throw KeyError(
                key, fmt::format("{} does not go with problem.knapsack, whose file gives the items", key));
    }
    for (const auto& [key, value] : keys.all()) {
        if (key.starts_with("problem.choices.") || key.starts_with("problem.steps."))
            throw KeyError(key, key + " does not go with problem.knapsack, whose file gives the items");
    }
    if (keys.has("problem.goal") && keys.at("problem.goal") != Value("maximize"))
        throw KeyError("problem.goal", "problem.goal is not maximize, but a knapsack's profit is maximised");
}

/// Returns what generate-knapsack writes by default for a size such as 500x30.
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

/// The keys for reading a table apply only to a spreadsheet, so any of them implies that the file is one.
KnapsackChoice choice_of(const Parameters& keys) {
    KnapsackChoice choice{.instance = keys.find<std::string>("problem.instance"),
                          .sheet = table_options(keys, "problem.")};
    if (keys.has("problem.layout")) choice.layout = keys.choice<KnapsackLayout>(layout_key());
    const bool may_be_sheet =
        keys.text(file_key) != "random" && choice.layout.value_or(KnapsackLayout::csv) == KnapsackLayout::csv;
    for (const char* key : {"problem.header", "problem.labels"}) refuse_idle_key(keys, key, "problem.data");
    for (const Key& key : table_option_keys()) {
        if (!may_be_sheet) refuse_idle_key(keys, key.name, "a spreadsheet in problem.knapsack");
        if (keys.has(key.name)) choice.layout = KnapsackLayout::csv;
    }
    return choice;
}

Matrix read_listing(const std::string& path, const KnapsackChoice& choice, const LoadContext& context) {
    if (path == "random") return random_listing(choice.instance.value_or(""));
    KnapsackListing listing = parse_knapsack(read_text(path), path, choice);
    context.warnings.insert(context.warnings.end(), listing.warnings.begin(), listing.warnings.end());
    if (!listing.item_names.empty()) context.inputs.texts[items_key] = joined_lines(listing.item_names);
    if (!listing.budget_names.empty()) context.inputs.texts[budgets_key] = joined_lines(listing.budget_names);
    if (!listing.group_names.empty()) context.inputs.texts[groups_key] = joined_lines(listing.group_names);
    if (listing.rules.rows > 0)
        context.inputs.numbers[rules_key] = std::make_shared<const Matrix>(std::move(listing.rules));
    return std::move(listing.table);
}

std::vector<std::string> names_under(const char* key, Index count, const Inputs& inputs) {
    if (!inputs.texts.contains(key)) return {};
    std::vector<std::string> names = split_lines(inputs.texts.at(key));
    if (std::ssize(names) != count)
        throw InputError(fmt::format("the saved {} do not match the knapsack", key));
    return names;
}

/// The relaxation is saved with the run, since the meaning of the saved bits depends on it.
knapsack::Solution relaxation_of(const knapsack::Instance& instance, const LoadContext& context) {
    auto& saved = context.inputs.numbers["problem.knapsack.relaxation"];
    if (!saved) {
        knapsack::Solution found = knapsack::relax(instance, context.check_stop);
        found.shares.insert(found.shares.end(), found.duals.begin(), found.duals.end());
        saved = std::make_shared<const Matrix>(Matrix{1, std::ssize(found.shares), std::move(found.shares)});
    }
    const std::vector<double>& cells = saved->cells;
    if (std::ssize(cells) != instance.items() + instance.constraints() ||
        !std::ranges::all_of(cells, [](double x) { return x >= 0 && std::isfinite(x); })) {
        throw InputError("the saved relaxation does not match the knapsack");
    }
    const auto duals = cells.begin() + instance.items();
    return {{cells.begin(), duals}, {duals, cells.end()}};
}

class KnapsackKind final : public ProblemKind {
  public:
    /// The problem has one integer coordinate for each item, which is its quantity.
    void load(const LoadContext& context) override {
        refuse_keys_of_functions(context.parameters);
        context.parameters.set("problem.goal", "maximize");
        const KnapsackChoice choice = choice_of(context.parameters);
        const auto table = context.numbers_from_file(
            file_key, [&](const std::string& path) { return read_listing(path, choice, context); });
        Problem& problem = context.problem;
        problem.objective.traits = {Form::whole, 0, true};
        problem.dimensions = table->rows - 1;
        problem.maximize = true;
        problem.upper = Coordinates(1.0);
        problem.names = names_under(items_key, problem.dimensions, context.inputs);

        const std::string& file = context.parameters.text(file_key);
        if (const auto rules = context.inputs.numbers.find(rules_key); rules != context.inputs.numbers.end())
            rules_ = exact_rules(*rules->second, *table, problem.names, file);
        const auto stated =
            std::make_shared<knapsack::Instance>(exact_knapsack(*table, file, context.warnings, rules_));
        stated->budget_names = names_under(budgets_key, stated->constraints(), context.inputs);
        const auto searched = rules_.empty() ? stated : with_quantities(*stated, context);
        searched->relaxed = relaxation_of(*searched, context);
        stated_ = stated;
        problem.details = searched_ = searched;
        bound_ = knapsack::upper_bound(*searched);
        if (stated->stated_optimum > bound_) {
            context.warnings.push_back(
                fmt::format("the file states an optimum of {}, but no selection can pass {:.12g}; is "
                            "problem.layout right?",
                            *stated->stated_optimum, bound_));
        }
        if (context.parameters.find<std::string>("algorithm.name") != auto_name)
            refuse_idle_key(context.parameters, exact_steps_key().name, "algorithm.name = auto");
        load_starts(context, rules_.empty() ? "an item is 0 or 1" : "a quantity is a whole number");
    }

    std::optional<Presolve> presolve(const LoadContext& context, BackendKind backend) override {
        const Presolve found = presolve_knapsack(*searched_, context, backend);
        bound_ = context.problem.signed_value(found.bound);
        return found;
    }

    std::string name(const Parameters& parameters) const override {
        return std::filesystem::path(parameters.text(file_key)).filename();
    }

    std::string describe(const Problem& /*problem*/, const Parameters& parameters,
                         const Inputs& /*inputs*/) const override {
        return fmt::format("problem   knapsack {} of {} and {}\n", name(parameters),
                           counted(stated_->items(), "item"), counted(stated_->constraints(), "constraint"));
    }

    /// The violation is the sum of the overloads. Each item too many in a group adds 1.
    PointValues score(const Specification& specification, const Hardware& /*hardware*/,
                      const Matrix& point) const override {
        const Problem& problem = specification.problem;
        for (Index item = 0; const double x : point.cells) {
            if (x < problem.lower[item] || x > problem.upper[item] || x != std::floor(x)) {
                throw InputError(
                    rules_.empty()
                        ? "a knapsack's point has a 0 or a 1 for each item"
                        : fmt::format("the quantity of item {} is {}, and no whole number from {} to {}",
                                      item, x, problem.lower[item], problem.upper[item]));
            }
            ++item;
        }
        const Packing packing = packing_of(*stated_, point.cells, bound_);
        double overload = 0;
        for (std::size_t c = 0; c < packing.loads.size(); ++c)
            overload += std::max(packing.loads[c] - packing.capacities[c], 0.0);
        std::set<Index> filled_groups;
        for (std::size_t item = 0; item < rules_.size(); ++item) {
            if (packing.quantities[item] == 0 || rules_[item].group == knapsack::QuantityRule::no_group)
                continue;
            overload += filled_groups.insert(rules_[item].group).second ? 0 : 1;
        }
        return {{profit_of(*stated_, packing)}, overload};
    }

    void complete(const Specification& /*specification*/, Solver& solver, Result& result) const override {
        result.packing = packing_of(*stated_, solver.best_position(), bound_);
        // A stated optimum may be out of date. If the run has beaten it, no error is reported.
        const auto stated = result.packing->stated_optimum;
        if (stated && result.feasible && *stated >= result.best_value)
            result.error = *stated - result.best_value;
    }

    void save(RunRecord& record, bool /*with_state*/, const mpi::Communicator& ranks) const override {
        save_packing(record.result.packing.value(), record, ranks);
    }

    void warn_of(const Problem& /*problem*/, const Result& result, Reporter& reporter) const override {
        if (!result.packing->selected.empty() || result.packing->bound <= 0) return;
        reporter.warn(
            "no feasible selection with a profit was seen; raise algorithm.penalty or "
            "algorithm.velocity_limit, or use algorithm.constraints=repair");
    }

    void read_result(const RunFile& file, const LoadContext& context, Result& result) const override {
        Packing& packing = result.packing.emplace(read_packing(file));
        packing.budgets = names_under(budgets_key, std::ssize(packing.loads), context.inputs);
    }

  private:
    /// Gives the problem the rules' bounds, and returns the knapsack that is searched in place of this one.
    std::shared_ptr<knapsack::Instance> with_quantities(const knapsack::Instance& stated,
                                                        const LoadContext& context) const {
        std::vector<double> fewest;
        std::vector<double> most;
        Index groups = 0;
        for (const knapsack::QuantityRule& rule : rules_) {
            fewest.push_back(static_cast<double>(rule.least));
            most.push_back(static_cast<double>(rule.most));
            groups = greatest(groups, rule.group + 1);
        }
        context.problem.lower = Coordinates(std::move(fewest));
        context.problem.upper = Coordinates(std::move(most));
        return std::make_shared<knapsack::Instance>(knapsack::in_lots(
            stated, rules_, context.problem.names, names_under(groups_key, groups, context.inputs)));
    }

    std::vector<knapsack::QuantityRule> rules_;  ///< There are none if each item is simply taken or left.
    std::shared_ptr<const knapsack::Instance> stated_;
    std::shared_ptr<const knapsack::Instance> searched_;
    double bound_ = 0;
};

}  // namespace

ProblemKindInfo knapsack_kind() {
    return {{{.name = file_key,
              .type = KeyType::path,
              .meaning = "a knapsack: an OR-Library file, a spreadsheet's CSV, or `random`",
              .keyword = "random"},
             instance_key(),
             layout_key(),
             exact_steps_key()},
            make_kind<KnapsackKind>};
}

}  // namespace rookery
