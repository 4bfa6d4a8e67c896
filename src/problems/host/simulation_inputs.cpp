#include "src/problems/host/simulation_inputs.hpp"

#include <algorithm>
#include <fstream>

#include "src/problems/constant_keys.hpp"
#include "src/problems/names.hpp"

namespace rookery {
namespace {

std::filesystem::path filled_name_of(const std::filesystem::path& deck) {
    const std::filesystem::path ending = deck.extension();
    return ending == ".template" || ending == ".tmpl" || ending == ".tpl" ? deck.stem() : deck.filename();
}

FieldText fields_under(const std::string& key, std::string_view text, const FieldValues& example,
                       const std::string& place) try {
    return {text, example, place};
} catch (const InputError& error) {
    throw KeyError(key, error.what());
}

}  // namespace

SimulationInputs::SimulationInputs(const Command& command, const Problem& problem,
                                   const std::optional<SourceFile>& deck)
    : command_(command),
      names_(all_coordinate_names(problem.names, problem.dimensions)),
      choices_(problem.words) {
    for (const std::string& name : names_) {
        if (!command.constants.contains(name)) continue;
        const std::string key = constant_key(name);
        throw KeyError(key, key + " has the name of a coordinate; rename one of them");
    }
    const FieldValues example = field_values(std::vector<double>(names_.size()), 0, "scratch");
    if (deck) {
        deck_name_ = filled_name_of(deck->name);
        deck_ = fields_under("problem.template", deck->text, example, deck->name);
    }
    take_words(example, deck ? deck->name : "");
}

// The first file that the command names is the program or its script, which may need the files beside it. A
// later one may be an output that an earlier run has left, so each point gets a copy of its own.
void SimulationInputs::take_words(const FieldValues& example, const std::filesystem::path& deck_path) {
    bool has_program = false;
    for (const std::string& word : command_.words) {
        const std::filesystem::path given = std::filesystem::path(word).lexically_normal();
        const std::filesystem::path full = command_.folder / word;
        std::error_code absent;
        const bool is_in_path = words_.empty() && word.find('/') == std::string::npos;
        if (!is_in_path && deck_ &&
            (given == deck_name_ || std::filesystem::equivalent(full, deck_path, absent))) {
            words_.emplace_back((words_.empty() ? "./" : "") + deck_name_.string());
        } else if (is_in_path || !std::filesystem::is_regular_file(full, absent)) {
            words_.emplace_back(fields_under("problem.command", word, example, "problem.command"));
        } else if (!std::exchange(has_program, true) || given.is_absolute() || *given.begin() == "..") {
            words_.emplace_back(full.string());
        } else {
            words_.emplace_back(given.string());
            copied_.push_back(given);
        }
        // A program that is named by its full path, such as an interpreter, is not among the user's files.
        if (words_.size() == 1 && given.is_absolute()) has_program = false;
    }
}

FieldValues SimulationInputs::field_values(std::span<const double> point, Index worker,
                                           const std::string& scratch) const {
    FieldValues values(command_.constants.begin(), command_.constants.end());
    for (std::size_t i = 0; i < names_.size(); ++i) values.emplace(names_[i], point[i]);
    for (const auto& [i, words] : choices_)
        values[names_[static_cast<std::size_t>(i)]] =
            words.at(static_cast<std::size_t>(point[static_cast<std::size_t>(i)]));
    // These yield to the user's own names.
    values.emplace("worker", static_cast<double>(worker));
    values.emplace("scratch", scratch);
    values.emplace("folder", command_.folder.string());
    if (command_.table) values.emplace("table", *command_.table);
    return values;
}

std::vector<std::string> SimulationInputs::unused_coordinates() const {
    std::vector<std::string> unused = names_;
    const auto drop_those_in = [&](const FieldText* text) {
        std::erase_if(unused, [&](const std::string& name) { return text != nullptr && text->uses(name); });
    };
    if (deck_) drop_those_in(&*deck_);
    for (const auto& word : words_) drop_those_in(std::get_if<FieldText>(&word));
    return unused;
}

std::vector<std::string> SimulationInputs::prepare(std::span<const double> point, Index worker,
                                                   const std::filesystem::path& scratch) const {
    for (const std::filesystem::path& file : copied_) {
        std::filesystem::create_directories((scratch / file).parent_path());
        std::filesystem::copy_file(command_.folder / file, scratch / file,
                                   std::filesystem::copy_options::skip_existing);
    }
    const FieldValues values = field_values(point, worker, scratch);
    if (deck_) {
        write_scratch_file(scratch / deck_name_, deck_->filled(values));
        // The template may be the script that is run.
        std::filesystem::permissions(scratch / deck_name_, std::filesystem::perms::owner_exec,
                                     std::filesystem::perm_options::add);
    }
    std::vector<std::string> words;
    words.reserve(words_.size());
    for (const auto& word : words_) {
        const auto* text = std::get_if<FieldText>(&word);
        words.push_back(text != nullptr ? text->filled(values) : std::get<std::string>(word));
    }
    return words;
}

void write_scratch_file(const std::filesystem::path& path, const std::string& text) {
    if (!(std::ofstream(path, std::ios::binary) << text << std::flush))
        throw std::system_error(errno, std::generic_category(), "cannot write " + path.string());
}

}  // namespace rookery
