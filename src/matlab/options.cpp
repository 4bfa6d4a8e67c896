#include "src/matlab/options.hpp"

#include <fmt/ranges.h>
#include <strings.h>

#include <algorithm>
#include <array>

#include "rookery/rookery.h"

namespace rookery::matlab {
namespace {

/// A number that goes straight into a key.
struct KeyOption {
    const char* name;
    const char* key;
    double no_limit = NAN;  ///< This value leaves the key unset.
};

constexpr std::array key_options{KeyOption{"MaxIterations", "stop.iterations", HUGE_VAL},
                                 KeyOption{"MaxFunctionEvaluations", "stop.evaluations", HUGE_VAL},
                                 KeyOption{"MaxTime", "stop.seconds", HUGE_VAL},
                                 KeyOption{"ObjectiveLimit", "stop.target", -HUGE_VAL},
                                 KeyOption{"MaxStallIterations", "stop.stall"},
                                 KeyOption{"FunctionTolerance", "stop.tolerance"},
                                 KeyOption{"SwarmSize", "algorithm.population"},
                                 KeyOption{"SelfAdjustmentWeight", "algorithm.c1"},
                                 KeyOption{"SocialAdjustmentWeight", "algorithm.c2"}};

constexpr std::array other_options{"UseVectorized", "Display",          "DisplayInterval", "OutputFcn",
                                   "MaxStallTime",  "InitialPoints",    "HybridFcn",       "FunValCheck",
                                   "Overwrite",     "InitialSwarmSpan", "Resume"};

constexpr std::array ignored_options{"CreationFcn", "InertiaRange", "MinNeighborsFraction",
                                     "PlotFcn",     "TolX",         "UseParallel"};

/// Older releases of MATLAB, and optimset(), have the first name of each pair.
constexpr std::array<std::pair<const char*, const char*>, 13> former_names{
    {{"MaxIter", "MaxIterations"},
     {"MaxFunEvals", "MaxFunctionEvaluations"},
     {"StallIterLimit", "MaxStallIterations"},
     {"StallTimeLimit", "MaxStallTime"},
     {"TolFun", "FunctionTolerance"},
     {"SelfAdjustment", "SelfAdjustmentWeight"},
     {"SocialAdjustment", "SocialAdjustmentWeight"},
     {"Vectorized", "UseVectorized"},
     {"OutputFcns", "OutputFcn"},
     {"PlotFcns", "PlotFcn"},
     {"MinFractionNeighbors", "MinNeighborsFraction"},
     {"InitialSwarm", "InitialPoints"},
     {"InitialSwarmMatrix", "InitialPoints"}}};

std::string present_name(const char* field) {
    for (const auto& [former, present] : former_names) {
        if (strcasecmp(field, former) == 0) return present;
    }
    std::vector<const char*> names(other_options.begin(), other_options.end());
    for (const KeyOption& option : key_options) names.push_back(option.name);
    const auto is_field = [&](const char* name) { return strcasecmp(field, name) == 0; };
    if (const auto name = std::ranges::find_if(names, is_field); name != names.end()) return *name;
    if (const auto name = std::ranges::find_if(ignored_options, is_field); name != ignored_options.end())
        return *name;
    std::ranges::sort(names, std::less<std::string_view>());
    refuse("options.{} is unknown. The options are {}, and the manual's keys, as in options.stop.seconds",
           field, fmt::join(names, ", "));
}

Display display_of(const std::string& word) {
    if (word == "off" || word == "none") return Display::off;
    if (word == "final") return Display::final;
    if (word == "iter") return Display::iterations;
    refuse("options.Display must be 'off', 'none', 'final' or 'iter', but it is '{}'", word);
}

class OptionReader {
  public:
    explicit OptionReader(std::size_t dimensions) : dimensions_(dimensions) {}

    Options read(const mxArray* given) {
        for (int k = 0; given != nullptr && k < mxGetNumberOfFields(given); ++k) {
            const char* field = mxGetFieldNameByNumber(given, k);
            const mxArray* value = mxGetFieldByNumber(given, 0, k);
            if (holds_keys(field))
                add_keys(field, value, dimensions_, options_.keys);
            else if (!is_absent(value) && !named_.try_emplace(present_name(field), field, value).second)
                refuse("options.{} is set twice, under two spellings", present_name(field));
        }
        const bool has_stop_keys = has_keys_under("stop.");
        for (const auto& [name, option] : named_) read_named(name, "options." + option.first, option.second);
        choose_algorithm();
        choose_stopping(has_stop_keys);
        return std::move(options_);
    }

  private:
    void read_named(const std::string& name, const std::string& field, const mxArray* value) {
        if (const auto option = std::ranges::find(key_options, name, &KeyOption::name);
            option != key_options.end()) {
            const double number = number_of(value, field);
            if (number != option->no_limit) set_key(option->key, fmt::to_string(number), field);
        } else if (name == "UseVectorized") {
            options_.is_vectorised = flag_of(value, field);
        } else if (name == "FunValCheck") {
            options_.checks_values = flag_of(value, field);
        } else if (name == "Overwrite" || name == "Resume") {
            if (flag_of(value, field))
                options_.flags |= name == "Resume" ? ROOKERY_RESUME : ROOKERY_OVERWRITE;
        } else if (name == "Display") {
            options_.display = display_of(text_of(value, field));
        } else if (name == "DisplayInterval") {
            options_.display_interval = count_of(value, field);
        } else if (name == "OutputFcn") {
            read_output_functions(value, field);
        } else if (name == "MaxStallTime") {
            options_.most_stall_seconds = number_of(value, field);
            if (options_.most_stall_seconds <= 0) refuse("{} must be above 0", field);
        } else if (name == "InitialPoints") {
            read_starts(value, field);
        } else if (name == "InitialSwarmSpan") {
            options_.start_span = value;
        } else if (name == "HybridFcn") {
            set_key("algorithm.polish", "true", field);
        } else if (name != "UseParallel" || flag_of(value, field)) {
            mexWarnMsgIdAndTxt("rookery:ignoredOption", "%s has no effect in Rookery", field.c_str());
        }
    }

    void set_key(const char* key, const std::string& text, const std::string& field) {
        if (!options_.keys.try_emplace(key, text).second)
            refuse("{} and options.{} mean the same; leave one out", field, key);
        options_.options_of_keys[key] = field;
    }

    void read_output_functions(const mxArray* value, const std::string& field) {
        if (!mxIsCell(value)) return options_.output_functions.push_back(function_of(value, field));
        for (std::size_t k = 0; k < mxGetNumberOfElements(value); ++k)
            options_.output_functions.push_back(
                function_of(mxGetCell(value, static_cast<mwIndex>(k)), field));
    }

    void read_starts(const mxArray* value, const std::string& field) {
        if (options_.keys.contains("problem.start"))
            refuse("{} and options.problem.start mean the same; leave one out", field);
        Numbers& starts = options_.starts;
        starts = numbers_of(mxIsStruct(value) ? mxGetField(value, 0, "X") : value,
                            mxIsStruct(value) ? field + ".X" : field);
        if (starts.columns == 1 && starts.rows == dimensions_) std::swap(starts.rows, starts.columns);
        if (starts.columns != dimensions_)
            refuse("{} must have nvars = {} columns, but it has {}", field, dimensions_, starts.columns);
        if (!std::ranges::all_of(starts.cells, [](double x) { return std::isfinite(x); }))
            refuse("{} must be finite", field);
    }

    bool has_keys_under(std::string_view prefix) const {
        return std::ranges::any_of(options_.keys,
                                   [&](const auto& key) { return key.first.starts_with(prefix); });
    }

    /// An option that describes a swarm asks for one.
    void choose_algorithm() {
        const bool has_weights =
            named_.contains("SelfAdjustmentWeight") || named_.contains("SocialAdjustmentWeight");
        if (has_weights || named_.contains("SwarmSize")) options_.keys.try_emplace("algorithm.name", "pso");
        if (has_weights) options_.keys.try_emplace("algorithm.velocity", "inertia");
    }

    bool is_auto() const {
        const auto name = options_.keys.find("algorithm.name");
        if (name == options_.keys.end()) return !has_keys_under("islands.mix.");
        const auto* word = std::get_if<std::string>(&name->second);
        return word != nullptr && strcasecmp(word->c_str(), "auto") == 0;
    }

    /// The named limits are upper limits, so a search that has come to rest ends before them. The keys under
    /// options.stop keep the manual's meaning, in which a budget is spent.
    void choose_stopping(bool has_stop_keys) {
        Keys& keys = options_.keys;
        const bool stalls = named_.contains("FunctionTolerance") || named_.contains("MaxStallIterations") ||
                            !(is_auto() || has_stop_keys);
        if (stalls) {
            keys.try_emplace("stop.stall", std::to_string(100 + 10 * dimensions_));
            keys.try_emplace("stop.tolerance", "1e-6");
        }
        if (!is_auto()) return limit_iterations(has_stop_keys);
        if (!has_stop_keys) keys.try_emplace("stop.settled", "true");
        // Otherwise an iteration advances only one of the algorithms, and a few of them say little.
        if (stalls || named_.contains("MaxIterations")) keys.try_emplace("algorithm.together", "true");
        options_.options_of_keys["algorithm.together"] =
            "MaxIterations, MaxStallIterations and FunctionTolerance set algorithm.together";
    }

    /// The manual's limit of 1000 iterations would end a large search before it could stall.
    void limit_iterations(bool has_stop_keys) {
        Keys& keys = options_.keys;
        if (has_stop_keys || keys.contains("stop.evaluations") || keys.contains("stop.seconds")) return;
        const bool is_unlimited = named_.contains("MaxIterations");  // A finite one has set the key.
        const std::size_t iterations = std::max<std::size_t>(1000, 200 * dimensions_);
        keys.try_emplace("stop.iterations", is_unlimited ? "1e15" : std::to_string(iterations));
    }

    std::size_t dimensions_;
    Options options_;

    /// It holds each option's spelling and value under its present name.
    std::map<std::string, std::pair<std::string, const mxArray*>> named_;
};

}  // namespace

Options read_options(const mxArray* given, std::size_t dimensions) {
    if (is_absent(given)) return OptionReader(dimensions).read(nullptr);
    if (!mxIsStruct(given) || mxGetNumberOfElements(given) != 1)
        refuse("options must be one struct, as in struct('MaxTime', 10), but it is {}", describe(given));
    return OptionReader(dimensions).read(given);
}

}  // namespace rookery::matlab
