#include "src/driver/checkpoint.hpp"

#include <fmt/format.h>

#include "kernels/system/digest.hpp"
#include "src/config/algorithm_choice.hpp"
#include "src/config/fingerprints.hpp"
#include "src/config/keys.hpp"
#include "src/config/value_parser.hpp"

namespace rookery {
namespace {

bool shapes_the_run(const std::string& key) {
    if (key == "compute.precision" || key == "output.front") return true;
    return !key.starts_with("stop.") && !key.starts_with("compute.") && !key.starts_with("output.") &&
           !has_flag(key, &Key::may_change_on_resume);
}

}  // namespace

std::string name_of_run(const Config& config) {
    Digest digest;
    for (const auto& [key, fingerprint] : fingerprints(config.parameters, config.inputs)) {
        if (shapes_the_run(key)) digest.add(key).add(fingerprint);
    }
    return fmt::format("r{:.12}", digest.hex());
}

Checkpoint::Checkpoint(const std::filesystem::path& path)
    : file_(path),
      result_(file_.result()),
      entries_(parse_entries(file_.config(), path.string() + " (config)", "")),
      inputs_(file_.inputs()),
      parameters_(typed(entries_)),
      fingerprints_(fingerprints(parameters_, inputs_)) {}

Result Checkpoint::reported_result() const {
    Result result = result_;
    Config config = check_keys(entries_, inputs_);
    config.kind->read_result(file_, config.load_context(), result);
    return result;
}

std::pair<Entries, Inputs> Checkpoint::continued_with(const std::vector<std::string>& overrides) const {
    const Entries given = gather_entries("", overrides);
    Entries entries = entries_;
    for (const Key& key : shared_keys()) {
        if (!key.is_command()) continue;
        if (given.contains(key.name)) {
            entries.erase(key.folder_key);
        } else if (fingerprints_.contains(key.name)) {
            throw InputError(
                fmt::format("{} was scored by a command, which is run again only if you give it again: {}={}",
                            file_.path().string(), key.name, fingerprints_.at(key.name)));
        }
    }
    // These keys are checked first. A change to one would otherwise be refused for not fitting the other
    // saved keys, which would hide the cause.
    for (const char* key : {"algorithm.name", "problem.dimensions"}) {
        if (given.contains(key))
            require_same(key, to_toml(typed(*find_key(shared_keys(), key), given.at(key))));
    }
    Inputs inputs = inputs_;
    for (const auto& [key, entry] : given) inputs.forget(key);
    apply_overrides(entries, overrides);
    return {std::move(entries), std::move(inputs)};
}

Entries Checkpoint::with_former_defaults(Entries entries) const {
    for (const auto& [key, value] : algorithm_of(entries_).former_defaults) {
        if (parameters_.has(key) && parameters_.at(key) == value) entries.try_emplace(key, entries_.at(key));
    }
    // `auto` keeps the mix that it chose at the first start, whatever the back end is now.
    if (is_auto(entries_) && is_auto(entries)) {
        for (const auto& [key, entry] : entries_) {
            if (key.starts_with("algorithm.") || key.starts_with("islands.")) entries.try_emplace(key, entry);
        }
    }
    return entries;
}

void Checkpoint::require_same(const std::string& key, const std::optional<std::string>& fingerprint) const {
    const auto saved = fingerprints_.contains(key) ? std::optional(fingerprints_.at(key)) : std::nullopt;
    if (fingerprint == saved || !shapes_the_run(key)) return;
    if (fingerprint && parameters_.has(key) && (inputs_.numbers.contains(key) || key == "problem.source")) {
        throw InputError(fmt::format(
            "{0} does not hold what {1} was started with: the file has changed, or this version reads it "
            "differently. `rookery resume {1}` goes on with what was saved, and --overwrite starts afresh",
            key, file_.path().string()));
    }
    throw InputError(
        fmt::format("{} is {:.200} now, but was {:.200} in {}. Only stop.*, compute.* and output.* may "
                    "change when a run goes on, and not its precision or the size of its front",
                    key, fingerprint.value_or("not set"), saved.value_or("not set"), file_.path().string()));
}

void Checkpoint::require_same_run(const Config& config, bool complete) const {
    const auto fingerprints_now = fingerprints(config.parameters, config.inputs);
    // The algorithm is checked first, since a change to it explains any other key that differs.
    require_same("algorithm.name", fingerprints_now.contains("algorithm.name")
                                       ? std::optional(fingerprints_now.at("algorithm.name"))
                                       : std::nullopt);
    for (const auto& [key, fingerprint] : fingerprints_now) require_same(key, fingerprint);
    for (const auto& [key, saved] : fingerprints_) {
        if (complete && !fingerprints_now.contains(key)) require_same(key, std::nullopt);
    }
}

bool Checkpoint::is_finished_under(const Config& config) const {
    const StopRules& rules = config.stop;
    const std::string& reason = result_.stop_reason;
    if (result_.status == Status::interrupted || reason == "running") return false;
    if (result_.iterations >= rules.iteration_limit()) return true;
    if (reason == "converged" || reason == "exhausted" || reason == "optimal") return true;
    if (reason == "settled") return rules.when_settled;
    if (reason == "target")
        return rules.target && config.problem.signed_value(result_.best_value) <= *rules.target;
    if (reason == "evaluations")
        return rules.evaluations && rules.evaluations <= parameters_.find<Index>("stop.evaluations");
    if (reason == "seconds")
        return rules.seconds && rules.seconds <= parameters_.find<double>("stop.seconds");
    return reason == "stall" && rules.stall && rules.stall <= parameters_.find<Index>("stop.stall") &&
           rules.tolerance >= parameters_.find<double>("stop.tolerance").value_or(0);
}

void Checkpoint::require_state_if_advanced() const {
    if (file_.has_state() || result_.iterations == 0) return;
    throw InputError(
        fmt::format("{} was written with output.state = false, so it holds no populations to go on with",
                    file_.path().string()));
}

EarlierStart Checkpoint::earlier_start(const Specification& specification, Range coordinates,
                                       const mpi::Communicator& ranks) const {
    const Problem& problem = specification.problem;
    EarlierStart earlier{
        result_.solve_seconds, best_score_of(result_, problem),
        [this, &problem, coordinates] { return best_position(problem.dimensions, coordinates); }};
    earlier.front = result_.front;
    if (!file_.has_state()) return earlier;
    earlier.read_state = [this, &specification, &ranks](const std::vector<DistributedArray>& state) {
        file_.read_state(state, ranks);
        return history(specification);
    };
    return earlier;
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

History Checkpoint::history(const Specification& specification) const {
    const auto iterations = file_.list<Index>("/history/iteration");
    const auto length = std::ssize(iterations);
    const auto evaluations = file_.list<Index>("/history/evaluations", length);
    const auto values = file_.list<double>("/history/best_value", length);
    const auto violations = file_.list<double>("/history/best_violation", length);
    const auto seconds = file_.list<double>("/history/seconds", length);
    if (length == 0 || iterations[0] != 0) file_.refuse("its history does not start at iteration 0");
    History history(specification.islands.interval, specification.targets);
    for (std::size_t k = 0; k < iterations.size(); ++k) {
        // If the last row is not at an epoch's end, record() leaves it out.
        history.record({iterations[k],
                        evaluations[k],
                        {violations[k], specification.problem.signed_value(values[k])},
                        seconds[k]});
    }
    return history;
}

}  // namespace rookery
