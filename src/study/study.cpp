#include "src/study/study.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <set>

#include "kernels/objective_code/builtins.hpp"
#include "src/config/algorithm_choice.hpp"
#include "src/config/keys.hpp"
#include "src/config/toml_entries.hpp"
#include "src/config/value_parser.hpp"
#include "src/readers/text.hpp"

namespace rookery {
namespace {

constexpr double most_runs = 1e6;

/// The study sets these keys for each run. Each comes with advice for a user who tries to vary it.
constexpr std::pair<const char*, const char*> settings_of_the_study[] = {
    {"seed", "sweep it, or set study.seeds"},
    {"output.file", "study.files gives each run a file"},
    {"stop.job_seconds", "it limits the whole study, and stop.seconds a run"}};

/// Returns the value as a user would type it after KEY=.
std::string text_of(const Entry& entry) {
    if (const auto* word = std::get_if<Entry::CommandLineText>(&entry.given)) return word->text;
    const Value& value = std::get<Value>(entry.given);
    if (const auto* number = std::get_if<double>(&value)) return fmt::to_string(*number);
    return std::holds_alternative<std::string>(value) ? std::get<std::string>(value) : to_toml(value);
}

/// Removes the entries whose keys begin with `prefix` from `entries`, and returns them.
Entries take_under(const std::string& prefix, Entries& entries) {
    Entries taken;
    for (auto at = entries.lower_bound(prefix); at != entries.end() && at->first.starts_with(prefix);)
        taken.insert(entries.extract(at++));
    return taken;
}

/// Splits KEY=VALUE, and trims the spaces around both parts.
std::pair<std::string, std::string> parts_of(std::string_view word) {
    const std::size_t equals = std::min(word.find('='), word.size());
    return {std::string(trimmed(word.substr(0, equals))),
            std::string(trimmed(word.substr(std::min(equals + 1, word.size()))))};
}

/// A mistake that would fail every run is refused before the study can replace any rows.
void require_a_sound_variation(const Study& study) {
    std::string first_fault;
    for (const Variation& variation : study.variations) {
        try {
            return static_cast<void>(typed(variation.entries));
        } catch (const InputError& error) {
            if (first_fault.empty()) first_fault = error.what();
        }
    }
    throw InputError(first_fault);
}

class StudyReader {
  public:
    StudyReader(const std::filesystem::path& file, const std::vector<std::string>& overrides)
        : source_{file.string(), file.parent_path()}, overrides_(overrides) {
        toml::table table = source_.parse(read_text(file));
        read_cases(table.get("case"));
        read_grid(table.get("sweep"));
        table.erase("case");
        table.erase("sweep");
        base_ = source_.entries_of(table);
        study_.own_files = {file};
        study_.output = file.filename().replace_extension(".csv");
    }

    Study read() && {
        apply_overrides(base_, overrides_);
        read_own_keys(take_under("study.", base_));
        if (own_.has("study.base")) {
            base_.merge(read_entries(study_.own_files.emplace_back(own_.text("study.base"))));
            apply_overrides(base_, overrides_);
            take_under("study.", base_);
        }
        std::erase_if(overrides_,
                      [](const std::string& word) { return parts_of(word).first.starts_with("study."); });
        std::erase_if(axes_, [&](const Axis& axis) { return is_overridden(axis.key); });
        choose_seeds();
        study_.job_seconds = find_typed<double>(base_, "stop.job_seconds");
        expand();
        require_a_sound_variation(study_);
        if (own_.has("study.baseline")) link_baselines(own_.text("study.baseline"));
        return std::move(study_);
    }

  private:
    struct Case {
        std::string name;
        Entries entries;
    };

    struct Axis {
        std::string key;
        std::vector<Entry> values;
        std::size_t line;
    };

    [[noreturn]] void refuse(const toml::node& node, const std::string& cause) const {
        throw InputError(fmt::format("{}: {}", source_.origin_of(node), cause));
    }

    bool is_overridden(const std::string& key) const {
        return std::ranges::any_of(overrides_,
                                   [&](const std::string& word) { return parts_of(word).first == key; });
    }

    void read_cases(const toml::node* cases) {
        if (cases == nullptr) return cases_.push_back({});
        if (!cases->is_array_of_tables()) refuse(*cases, "each case must be a table under [[case]]");
        std::set<std::string> names;
        for (const toml::node& node : *cases->as_array()) {
            Case one{std::to_string(cases_.size() + 1), source_.entries_of(*node.as_table())};
            if (auto name = one.entries.extract("name")) one.name = text_of(name.mapped());
            if (!names.insert(one.name).second) refuse(node, "two cases are named " + in_quotes(one.name));
            cases_.push_back(std::move(one));
        }
    }

    void read_grid(const toml::node* sweep) {
        if (sweep == nullptr) return;
        if (!sweep->is_table()) refuse(*sweep, "sweep must be a table of lists");
        std::set<std::string> set_by_cases;
        for (const Case& one : cases_) {
            for (const auto& [key, entry] : one.entries) set_by_cases.insert(key);
        }
        each_leaf(*sweep->as_table(), [&](const std::string& key, const toml::node& node) {
            if (!node.is_array() || node.as_array()->empty())
                refuse(node, fmt::format("a sweep of {} must be a list of its values", key));
            if (set_by_cases.contains(key)) refuse(node, key + " is both swept and set by a case");
            Axis axis{key, {}, node.source().begin.line};
            std::set<std::string> seen;
            for (const toml::node& value : *node.as_array()) {
                axis.values.push_back(source_.entry_of(key, value));
                if (!seen.insert(text_of(axis.values.back())).second)
                    refuse(value, key + " is swept over one value twice");
            }
            axes_.push_back(std::move(axis));
        });
        std::ranges::stable_sort(axes_, {}, &Axis::line);
    }

    void read_own_keys(const Entries& entries) {
        for (const auto& [name, entry] : entries) {
            with_origin(entry, [&, &name = name, &entry = entry] {
                const Key* key = find_key(study_keys(), name);
                if (key == nullptr) refuse_unknown(name, {&study_keys()});
                own_.set(name, typed(*key, entry));
            });
        }
        study_.output =
            std::filesystem::absolute(own_.find<std::string>("study.output").value_or(study_.output));
        study_.files = own_.find<std::string>("study.files").value_or("none");
        if (study_.files == "none") study_.files.clear();
    }

    /// Unless the seeds are swept, they count up from the configuration's seed.
    void choose_seeds() {
        const auto seed_in = [](const Entry& entry) {
            Parameters seed;
            with_origin(entry, [&] { seed.set("seed", typed(*find_key(shared_keys(), "seed"), entry)); });
            return rookery::seed_of(seed);
        };
        const auto swept = std::ranges::find(axes_, "seed", &Axis::key);
        if (swept != axes_.end()) {
            if (own_.has("study.seeds"))
                throw InputError("study.seeds and a sweep of seed are both given; keep one");
            std::ranges::transform(swept->values, std::back_inserter(study_.seeds), seed_in);
            axes_.erase(swept);
            return;
        }
        const Word64 first = base_.contains("seed") ? seed_in(base_.at("seed")) : 1;
        for (Index k = 0; k < own_.find<Index>("study.seeds").value_or(1); ++k)
            study_.seeds.push_back(first + static_cast<Word64>(k));
    }

    void expand() {
        double points = 1;
        for (const Axis& axis : axes_) points *= static_cast<double>(axis.values.size());
        const double runs = points * static_cast<double>(cases_.size() * study_.seeds.size());
        if (runs > most_runs)
            throw InputError(
                fmt::format("{} has {:.3g} runs, and {:.0f} is the most", source_.name, runs, most_runs));
        points_ = static_cast<std::size_t>(points);

        std::set<std::string> listed;
        for (const Case& one : cases_) {
            for (const auto& [key, entry] : one.entries) {
                if (listed.insert(key).second) study_.keys.push_back(key);
            }
        }
        for (const Axis& axis : axes_) study_.keys.push_back(axis.key);
        for (const auto& [key, instead] : settings_of_the_study) {
            if (std::ranges::count(study_.keys, key) > 0)
                throw InputError(fmt::format("{}: {} cannot vary so; {}", source_.name, key, instead));
        }
        for (const Case& one : cases_) {
            for (std::size_t point = 0; point < points_; ++point)
                study_.variations.push_back(variation_at(one, point));
        }
    }

    /// The last axis varies fastest.
    Variation variation_at(const Case& one, std::size_t point) const {
        Variation variation{one.name, {}, one.entries};
        Entries& entries = variation.entries;
        for (auto axis = axes_.rbegin(); axis != axes_.rend(); point /= axis->values.size(), ++axis)
            entries[axis->key] = axis->values[point % axis->values.size()];
        entries.insert(base_.begin(), base_.end());
        apply_overrides(entries, overrides_);
        for (const std::string& key : study_.keys)
            variation.values.push_back(entries.contains(key) ? text_of(entries.at(key)) : "");
        for (auto& [key, entry] : entries) entry.is_varied = std::ranges::count(study_.keys, key) > 0;
        for (const auto& [key, instead] : settings_of_the_study) entries.erase(key);
        std::erase_if(entries, [](const auto& entry) {
            return entry.first.starts_with("stop.") && lowered(text_of(entry.second)) == "none";
        });
        const auto name = entries.find("problem.name");
        const Builtin* builtin = name == entries.end() ? nullptr : find_builtin(text_of(name->second));
        variation.has_targets = builtin != nullptr && builtin->suite == Suite::bbob;
        if (entries.contains("algorithm.name"))
            variation.algorithm = lowered(text_of(entries.at("algorithm.name")));
        check_variation(variation, builtin);
        return variation;
    }

    /// Refuses an unknown key, and settings that suit a single run but not a study. `builtin` may be null.
    void check_variation(const Variation& variation, const Builtin* builtin) const {
        const Entries& entries = variation.entries;
        for (const auto& [key, entry] : entries) {
            if (find_any_key(key) == nullptr)
                with_origin(entry, [&, &key = key] { refuse_unknown(key, all_key_lists()); });
        }
        const bool has_log =
            find_typed<std::string>(entries, "output.evaluations").value_or("none") != "none";
        if (has_log && study_.files.empty()) {
            throw InputError(
                "output.evaluations needs study.files, so that an interrupted run can go on with its log");
        }
        const bool has_front = entries.contains("problem.objectives") ||
                               (builtin != nullptr && builtin->suite == Suite::tradeoffs);
        if (has_front && !entries.contains("problem.reference")) {
            throw InputError(
                fmt::format("{}: a study of fronts needs problem.reference, since each run would otherwise "
                            "choose its own, and their hypervolumes could not be compared",
                            source_.name));
        }
    }

    /// A variation's baseline differs from it only in the case, or only in one swept key.
    void link_baselines(const std::string& baseline) {
        std::size_t stride = points_;
        std::size_t count = cases_.size();
        auto place =
            static_cast<std::size_t>(std::ranges::find(cases_, baseline, &Case::name) - cases_.begin());
        const std::string key = parts_of(baseline).first;
        const std::string value = parts_of(baseline).second;
        std::size_t after = points_;
        for (const Axis& axis : axes_) {
            after /= axis.values.size();
            if (axis.key != key) continue;
            const auto is_it = [&](const Entry& entry) {
                return text_of(entry) == value ||
                       (parse_number(value) && parse_number(text_of(entry)) == parse_number(value));
            };
            stride = after;
            count = axis.values.size();
            place = static_cast<std::size_t>(std::ranges::find_if(axis.values, is_it) - axis.values.begin());
        }
        if (place == count && (baseline == "none" || is_overridden(key))) return;
        if (place == count) {
            throw InputError(
                fmt::format("study.baseline = {} is neither the name of a case nor KEY=VALUE from the sweep",
                            in_quotes(baseline)));
        }
        for (std::size_t k = 0; k < study_.variations.size(); ++k)
            study_.variations[k].baseline = k - k / stride % count * stride + place * stride;
    }

    TomlSource source_;
    std::vector<std::string> overrides_;
    Entries base_;
    Parameters own_;
    std::vector<Case> cases_;
    std::vector<Axis> axes_;
    std::size_t points_ = 1;
    Study study_;
};

}  // namespace

Value Variation::typed_value(const std::string& key) const {
    return typed(*find_any_key(key), entries.at(key));
}

const std::vector<Key>& study_keys() {
    using enum KeyType;
    static const std::vector<Key> keys{
        {"study.base", path, "a configuration file to start from; the study's keys override it"},
        {"study.seeds", integer, "how many seeds, from `seed` on (1)", {}, 1, most_runs},
        {"study.baseline", text,
         "a case's name, or KEY=VALUE from the sweep: what speed-up is measured against"},
        {"study.output", path, "the CSV of runs (the study's name, in the current folder)"},
        {.name = "study.files",
         .type = path,
         .meaning = "a folder for each run's HDF5 file, from which an interrupted run goes on (none)",
         .keyword = "none"},
    };
    return keys;
}

Study read_study(const std::filesystem::path& file, const std::vector<std::string>& overrides) {
    return StudyReader(file, overrides).read();
}

}  // namespace rookery
