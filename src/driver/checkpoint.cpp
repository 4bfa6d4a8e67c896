#include "src/driver/checkpoint.hpp"

#include <fmt/format.h>

#include "kernels/core/error.hpp"
#include "src/config/keys.hpp"
#include "src/config/value_parser.hpp"
#include "src/problems/at_bounds.hpp"
#include "src/problems/search_space.hpp"

namespace rookery {
namespace {

bool shapes_the_run(const std::string& key) {
    if (key == "compute.precision") return true;
    return !key.starts_with("stop.") && !key.starts_with("compute.") && !key.starts_with("output.") &&
           key != "problem.folder" && key != "problem.timeout";
}

}  // namespace

Checkpoint::Checkpoint(const std::filesystem::path& path)
    : file_(path),
      result_(file_.result()),
      entries_(parse_entries(file_.config(), path.string() + " (config)", "")),
      inputs_(file_.inputs()),
      parameters_(typed(entries_, algorithm_of(entries_))),
      prints_(fingerprints(parameters_, inputs_)) {}

Result Checkpoint::reported_result() const {
    Result result = result_;
    if (result.packing || result.best_position.empty() || !std::isfinite(result.best_value)) return result;
    Config config{};
    config.parameters = parameters_;
    config.inputs = inputs_;
    load_search_space(config);
    if (config.problem.dimensions != result.dimensions)
        file_.refuse("its position does not match its configuration");
    const bool is_single = parameters_.text("compute.precision") == "single";
    result.at_bounds = coordinates_at_bounds(
        config.problem, is_single ? Precision::single : Precision::double_, result.best_position);
    return result;
}

std::pair<Entries, Inputs> Checkpoint::continued_with(const std::vector<std::string>& overrides) const {
    const Entries given = gather_entries("", overrides);
    if (prints_.contains("problem.command") && !given.contains("problem.command")) {
        throw InputError(
            fmt::format("{} was scored by a command, which is run again only if you give it again: "
                        "problem.command={}",
                        file_.path().string(), prints_.at("problem.command")));
    }
    // These would otherwise be refused for not fitting the other saved keys, which hides the cause.
    for (const char* key : {"algorithm.name", "problem.dimensions"}) {
        if (given.contains(key))
            require_same(key, to_toml(typed(*find_key(shared_keys(), key), given.at(key))));
    }
    Entries entries = entries_;
    Inputs inputs = inputs_;
    for (const auto& [key, entry] : given) inputs.forget(key);
    if (given.contains("problem.command")) entries.erase("problem.folder");
    apply_overrides(entries, overrides);
    return {std::move(entries), std::move(inputs)};
}

Entries Checkpoint::with_former_defaults(Entries entries) const {
    for (const auto& [key, value] : algorithm_of(entries_).former_defaults) {
        if (parameters_.has(key) && parameters_.at(key) == value) entries.try_emplace(key, entries_.at(key));
    }
    return entries;
}

void Checkpoint::require_same(const std::string& key, const std::optional<std::string>& print) const {
    const auto saved = prints_.contains(key) ? std::optional(prints_.at(key)) : std::nullopt;
    if (print == saved || !shapes_the_run(key)) return;
    throw InputError(
        fmt::format("{} is {:.200} now, but was {:.200} in {}. Only stop.*, compute.* and output.* may "
                    "change when a run goes on, and not its precision",
                    key, print.value_or("not set"), saved.value_or("not set"), file_.path().string()));
}

void Checkpoint::require_same_run(const Config& config, bool complete) const {
    const auto prints = fingerprints(config.parameters, config.inputs);
    require_same("algorithm.name", prints.at("algorithm.name"));  // It explains any other key that differs.
    for (const auto& [key, print] : prints) require_same(key, print);
    for (const auto& [key, saved] : prints_) {
        if (complete && !prints.contains(key)) require_same(key, std::nullopt);
    }
}

bool Checkpoint::is_finished_under(const Config& config) const {
    const StopRules& rules = config.stop;
    const std::string& reason = result_.stop_reason;
    if (result_.status == Status::interrupted || reason == "running") return false;
    if (result_.iterations >= rules.iterations || reason == "converged") return true;
    if (reason == "target")
        return rules.target && config.problem.signed_value(result_.best_value) <= *rules.target;
    if (reason == "evaluations")
        return rules.evaluations && rules.evaluations <= parameters_.find<Index>("stop.evaluations");
    if (reason == "seconds")
        return rules.seconds && rules.seconds <= parameters_.find<double>("stop.seconds");
    return reason == "stall" && rules.stall && rules.stall <= parameters_.find<Index>("stop.stall");
}

bool Checkpoint::can_go_on() const {
    if (file_.has_state() || result_.iterations == 0) return file_.has_state();
    throw InputError(
        fmt::format("{} was written with output.state = false, so it holds no populations to go on with",
                    file_.path().string()));
}

Matrix Checkpoint::answers(Index columns) const {
    Matrix answers = file_.has(answers_dataset) ? file_.matrix(answers_dataset) : Matrix{0, columns, {}};
    if (answers.columns != columns) file_.refuse("its unfinished answers do not match its dimensions");
    return answers;
}

std::vector<double> Checkpoint::best_position(Index dimensions, Range coordinates) const {
    std::vector<double> position(static_cast<std::size_t>(coordinates.count));
    const auto put = [&](const Patch& part, std::byte* in) {
        std::copy_n(reinterpret_cast<const double*>(in), part.columns.count,
                    position.begin() + (part.columns.first - coordinates.first));
    };
    file_.read({"/best/position", Element::float64, {}, dimensions, {{0, 1}, coordinates}, false, {}, put});
    return position;
}

History Checkpoint::history(const Config& config) const {
    const auto iterations = file_.list<Index>("/history/iteration");
    const auto length = std::ssize(iterations);
    const auto evaluations = file_.list<Index>("/history/evaluations", length);
    const auto values = file_.list<double>("/history/best_value", length);
    const auto violations = file_.list<double>("/history/best_violation", length);
    const auto seconds = file_.list<double>("/history/seconds", length);
    if (length == 0 || iterations[0] != 0) file_.refuse("its history does not start at iteration 0");
    History history(config.islands.interval);
    for (std::size_t k = 0; k < iterations.size(); ++k) {
        // A last row that is no epoch's end is not recorded again.
        history.record({iterations[k],
                        evaluations[k],
                        {violations[k], config.problem.signed_value(values[k])},
                        seconds[k]});
    }
    return history;
}

}  // namespace rookery
