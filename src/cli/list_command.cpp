// Implements the subcommand `list`.
#include <fmt/format.h>
#include <fmt/ranges.h>

#include <cmath>

#include "kernels/algorithms/registry.hpp"
#include "kernels/objective_code/builtins.hpp"
#include "src/cli/commands.hpp"
#include "src/cli/printing.hpp"
#include "src/config/keys.hpp"
#include "src/study/study.hpp"

namespace rookery::cli {
namespace {

Json json_of(const std::vector<Key>& keys) {
    Json list = Json::array();
    for (const Key& key : keys) {
        Json entry{
            {"name", key.name}, {"meaning", key.meaning}, {"default", nullptr}, {"choices", key.choices}};
        if (key.fallback) std::visit([&](const auto& value) { entry["default"] = value; }, *key.fallback);
        list.push_back(entry);
    }
    return list;
}

/// Returns the keys that every algorithm of a mix has beside its own.
std::vector<Key> keys_of_any_in_a_mix() {
    Algorithm any{};
    any.name = "NAME";
    return keys_in_a_mix(any);
}

bool has_front(const Builtin& builtin) { return builtin.suite == Suite::tradeoffs; }

Json catalogue() {
    Json all;
    for (const Builtin& builtin : builtins()) {
        all["functions"].push_back({{"name", builtin.name},
                                    {"summary", builtin.summary},
                                    {"lower", has_front(builtin) ? Json() : Json(-builtin.half_width)},
                                    {"upper", has_front(builtin) ? Json() : Json(builtin.half_width)},
                                    {"front", has_front(builtin)},
                                    {"goal", builtin.maximize ? "maximize" : "minimize"}});
    }
    for (const Algorithm& algorithm : algorithms()) {
        all["algorithms"].push_back({{"name", algorithm.name},
                                     {"suits", algorithm.suits},
                                     {"knapsacks", algorithm.only_for == "problem.knapsack"},
                                     {"fronts", algorithm.finds_fronts},
                                     {"slices", algorithm.takes_slices},
                                     {"keys", json_of(algorithm.keys)}});
    }
    all["keys"] = json_of(shared_keys());
    all["auto_keys"] = json_of(auto_keys());
    all["mix_keys"] = json_of(keys_of_any_in_a_mix());
    all["study_keys"] = json_of(study_keys());
    return all;
}

std::string default_of(const Key& key) {
    if (!key.fallback) return "";
    return std::visit([](const auto& value) { return " (" + Json(value).dump() + ")"; }, *key.fallback);
}

std::string text_of(const std::vector<Key>& keys) {
    std::string text;
    for (const Key& key : keys) {
        text += fmt::format("  {:<30}{}", key.name, key.meaning);
        if (!key.choices.empty() && !key.name.ends_with(".name"))
            text += fmt::format(": {}", fmt::join(key.choices, " | "));
        text += default_of(key) + '\n';
    }
    return text;
}

std::string catalogue_text() {
    std::string text = "Functions (problem.name), with their usual boxes\n";
    for (const Builtin& builtin : builtins()) {
        if (has_front(builtin)) continue;
        text += fmt::format("  {:<13}+-{:<8}{}\n", builtin.name, builtin.half_width, builtin.summary);
    }
    text += "\nFunctions with several objectives (problem.name)\n";
    for (const Builtin& builtin : builtins()) {
        if (has_front(builtin)) text += fmt::format("  {:<13}{}\n", builtin.name, builtin.summary);
    }
    text += "\nAlgorithms (algorithm.name)\n";
    text +=
        fmt::format("  {:<15}{}\n", auto_name,
                    "the first to try: a mix of the others, with effort where it pays; it stops by itself");
    for (const Algorithm& algorithm : algorithms())
        text += fmt::format("  {:<15}{}\n", algorithm.name, algorithm.suits);
    text += "\nKeys (defaults in brackets)\n" + text_of(shared_keys()) + "\nKeys of auto\n" +
            text_of(auto_keys()) + "\nKeys of each algorithm NAME in a mix or under auto\n" +
            text_of(keys_of_any_in_a_mix());
    for (const Algorithm& algorithm : algorithms())
        text += "\nKeys of " + algorithm.name + "\n" + text_of(algorithm.keys);
    return text + "\nKeys of a study\n" + text_of(study_keys());
}

const char* words_for(KeyType type) {
    switch (type) {
        case KeyType::flag:
            return "true, false";
        case KeyType::integer:
        case KeyType::seed:
            return "whole";
        case KeyType::number:
            return "number";
        case KeyType::path:
            return "path";
        case KeyType::words:
            return "list of strings";
        case KeyType::indices:
            return "list of indices or names";
        case KeyType::coordinates:
            return "number, list or file";
        case KeyType::options:
            return "list of words or numbers";
        case KeyType::choice:
        case KeyType::text:
            break;
    }
    return "text";
}

std::string values_of(const Key& key) {
    if (key.type == KeyType::choice) return fmt::format("`{}`", fmt::join(key.choices, "`, `"));
    const auto limit = [&](const char* word, double number) {
        if (!std::isfinite(number)) return std::string();
        return key.type == KeyType::integer ? fmt::format(" {} {:.0f}", word, number)
                                            : fmt::format(" {} {:.10g}", word, number);
    };
    return words_for(key.type) + limit("from", key.least) + limit("to", key.most);
}

std::string markdown_of(const std::string& title, const std::vector<Key>& keys) {
    std::string text = fmt::format("\n## {}\n\n| Key | Values | Meaning (default) |\n|---|---|---|\n", title);
    for (const Key& key : keys)
        text += fmt::format("| `{}` | {} | {}{} |\n", key.name, values_of(key), key.meaning, default_of(key));
    return text;
}

std::string key_reference() {
    std::string text =
        "# Every key\n\n`rookery list --markdown` prints this page. `--dry-run` shows the defaults that a "
        "problem gets.\n" +
        markdown_of("Any run", shared_keys()) + markdown_of("auto", auto_keys()) +
        markdown_of("Each algorithm NAME in a mix or under auto", keys_of_any_in_a_mix());
    for (const Algorithm& algorithm : algorithms()) text += markdown_of(algorithm.name, algorithm.keys);
    return text + markdown_of("A study", study_keys());
}

}  // namespace

Status list_command(const Arguments& arguments, const mpi::Communicator& world) {
    const RunContext context(world, true);
    return context.run_collectively([&] {
        arguments.json ? print_json(context, catalogue())
                       : print(context, arguments.markdown ? key_reference() : catalogue_text());
        return Status::done;
    });
}

}  // namespace rookery::cli
