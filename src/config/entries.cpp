#include "src/config/entries.hpp"

#include <fmt/format.h>

#include <sstream>

#include "kernels/core/error.hpp"
#include "src/config/toml_entries.hpp"
#include "src/config/toml_limits.hpp"
#include "src/readers/text.hpp"

namespace rookery {
namespace {

std::optional<Value> list_of(const toml::array& array) {
    std::vector<double> numbers;
    std::vector<std::string> words;
    for (const toml::node& item : array) {
        if (const auto* whole = item.as_integer()) numbers.push_back(static_cast<double>(whole->get()));
        if (const auto* number = item.as_floating_point()) numbers.push_back(number->get());
        if (const auto* word = item.as_string()) words.push_back(word->get());
    }
    if (numbers.size() == array.size()) return numbers;
    if (words.size() == array.size()) return words;
    return std::nullopt;
}

std::optional<Value> value_of(const toml::node& node) {
    if (const auto* flag = node.as_boolean()) return flag->get();
    if (const auto* whole = node.as_integer()) return Index{whole->get()};
    if (const auto* number = node.as_floating_point()) return number->get();
    if (const auto* text = node.as_string()) return text->get();
    if (const auto* array = node.as_array()) return list_of(*array);
    return std::nullopt;
}

template <class T>
auto node_of(const T& scalar) {
    return toml::value<std::conditional_t<std::is_same_v<T, Index>, std::int64_t, T>>(scalar);
}

template <class T>
toml::array node_of(const std::vector<T>& list) {
    toml::array array;
    for (const T& item : list) array.push_back(item);
    return array;
}

}  // namespace

Entries read_entries(const std::filesystem::path& toml_file) {
    return parse_entries(read_text(toml_file), toml_file.string(), toml_file.parent_path());
}

Entries parse_entries(const std::string& toml, const std::string& name, const std::filesystem::path& folder) {
    const TomlSource source{name, folder};
    return source.entries_of(source.parse(toml));
}

toml::table TomlSource::parse(const std::string& text) const {
    if (const auto fault = find_excess_depth(text))
        throw InputError(fmt::format("{}:{}: {}", name, fault->line, fault->cause));
    try {
        return toml::parse(text);
    } catch (const toml::parse_error& error) {
        throw InputError(fmt::format("{}:{}: {}", name, error.source().begin.line, error.description()));
    }
}

std::string TomlSource::origin_of(const toml::node& node) const {
    return fmt::format("{}:{}", name, node.source().begin.line);
}

Entry TomlSource::entry_of(const std::string& key, const toml::node& node) const {
    if (const auto fault = fault_in_key_size(key))
        throw InputError(fmt::format("{}: {}", origin_of(node), *fault));
    if (auto value = value_of(node)) return {*std::move(value), origin_of(node), folder};
    throw InputError(
        fmt::format("{}: {} must be a number, a string, true or false, or a list of numbers or of strings{}",
                    origin_of(node), key, key == "case" ? "; `rookery study` runs a study" : ""));
}

Entries TomlSource::entries_of(const toml::table& table) const {
    Entries entries;
    each_leaf(table,
              [&](const std::string& key, const toml::node& node) { entries[key] = entry_of(key, node); });
    return entries;
}

void each_leaf(const toml::table& table,
               const std::function<void(const std::string&, const toml::node&)>& visit,
               const std::string& prefix) {
    for (const auto& [part, node] : table) {
        const std::string key = prefix + std::string(part.str());
        node.is_table() ? each_leaf(*node.as_table(), visit, key + ".") : visit(key, node);
    }
}

void apply_overrides(Entries& entries, const std::vector<std::string>& overrides) {
    for (const std::string& word : overrides) {
        const std::size_t equals = word.find('=');
        const std::string key(trimmed(word.substr(0, equals)));
        if (equals == std::string::npos || key.empty()) {
            throw InputError(fmt::format("{} is not of the form KEY=VALUE", in_quotes(word)));
        }
        if (const auto fault = fault_in_key_size(key)) throw InputError(*fault);
        entries[key] = {Entry::CommandLineText{word.substr(equals + 1)}, "", ""};
        if (key.starts_with("stop.") && lowered(word.substr(equals + 1)) == "none") entries.erase(key);
    }
}

std::optional<Value> parse_value(const std::string& text) {
    if (find_excess_depth(text)) return std::nullopt;
    try {
        const toml::table table = toml::parse("value = " + text);
        return table.size() == 1 ? value_of(*table.get("value")) : std::nullopt;
    } catch (const toml::parse_error&) {
        return std::nullopt;
    }
}

std::string to_toml(const Value& value) {
    std::ostringstream text;
    std::visit(
        [&](const auto& held) {
            text << toml::toml_formatter(node_of(held), toml::format_flags::allow_unicode_strings);
        },
        value);
    std::string line = text.str();
    std::erase(line, '\n');
    return line;
}

std::string to_toml(const Parameters& parameters) {
    toml::table root;
    for (const auto& [name, value] : parameters.all()) {
        toml::table* table = &root;
        std::string_view rest = name;
        for (std::size_t dot = rest.find('.'); dot != std::string_view::npos; dot = rest.find('.')) {
            table = table->emplace<toml::table>(rest.substr(0, dot)).first->second.as_table();
            rest.remove_prefix(dot + 1);
        }
        std::visit([&](const auto& held) { table->insert(rest, node_of(held)); }, value);
    }
    std::ostringstream text;
    text << toml::toml_formatter(root, toml::format_flags::allow_unicode_strings) << '\n';
    return text.str();
}

}  // namespace rookery
