// Configuration keys and their values. Each algorithm uses these types to list its keys beside its own code.
#pragma once

#include <limits>
#include <map>
#include <optional>
#include <string>
#include <variant>
#include <vector>

#include "kernels/core/error.hpp"
#include "kernels/core/portable.hpp"

namespace rookery {

using Value = std::variant<bool, Index, double, std::string, std::vector<double>, std::vector<std::string>>;

enum class KeyType {
    flag,
    integer,
    number,
    choice,
    text,
    path,
    words,        ///< A list of strings, or one string that is split at its spaces.
    indices,      ///< A list of coordinates, by number or by name.
    seed,         ///< An unsigned integer of 64 bits.
    coordinates,  ///< A number, a list of numbers, or the path of a file of numbers.
    options,      ///< A list of words or of numbers.
};

struct Key {
    std::string name;
    KeyType type;
    std::string meaning;
    std::optional<Value> fallback = std::nullopt;
    double least = -std::numeric_limits<double>::infinity();
    double most = std::numeric_limits<double>::infinity();
    std::vector<std::string> choices = {};
    bool may_be_a_list = false;   ///< A choice may then be a list of choices.
    bool may_be_a_count = false;  ///< A list of words may then be given as their number.
    std::string keyword = {};  ///< A word in lower case, such as `none`, that may stand in place of a path.

    /// If this is set, the words are a command, and this is the key of the folder in which it runs.
    std::string folder_key = {};

    /// A saved run may go on with another value. That holds anyway for most of stop.*, compute.* and
    /// output.*.
    bool may_change_on_resume = false;
    bool may_differ_by_rank = false;

    bool is_command() const { return !folder_key.empty(); }

    /// The first choice is the default.
    static Key choice(std::string name, std::string meaning, std::vector<std::string> choices) {
        Key key{std::move(name), KeyType::choice, std::move(meaning), choices.front()};
        key.choices = std::move(choices);
        return key;
    }

    /// This is for a choice whose default is none of them, or depends on other keys.
    static Key optional_choice(std::string name, std::string meaning, std::vector<std::string> choices) {
        return {.name = std::move(name),
                .type = KeyType::choice,
                .meaning = std::move(meaning),
                .choices = std::move(choices)};
    }
};

/// Returns null if there is no such key. NAME in a key stands for any name in that place.
inline const Key* find_key(const std::vector<Key>& keys, std::string_view name) {
    constexpr std::string_view any = "NAME";
    for (const Key& key : keys) {
        const std::string_view listed = key.name;
        const std::size_t at = listed.find(any);
        if (at == std::string_view::npos ? name == listed
                                         : name.starts_with(listed.substr(0, at)) &&
                                               name.substr(at).ends_with(listed.substr(at + any.size())))
            return &key;
    }
    return nullptr;
}

/// Holds values that have been checked, under their keys' full names.
class Parameters {
  public:
    void set(const std::string& name, Value value) { values_[name] = std::move(value); }
    void set_default(const std::string& name, const Value& value) { values_.try_emplace(name, value); }

    void set_defaults_of(const std::vector<Key>& keys) {
        for (const Key& key : keys) {
            if (key.fallback) set_default(key.name, *key.fallback);
        }
    }

    void erase(const std::string& name) { values_.erase(name); }

    bool has(const std::string& name) const { return values_.contains(name); }
    const Value& at(const std::string& name) const { return values_.at(name); }
    const std::map<std::string, Value>& all() const { return values_; }

    bool flag(const std::string& name) const { return std::get<bool>(at(name)); }
    Index integer(const std::string& name) const { return std::get<Index>(at(name)); }
    double number(const std::string& name) const { return std::get<double>(at(name)); }
    const std::string& text(const std::string& name) const { return std::get<std::string>(at(name)); }

    template <class T>
    std::optional<T> find(const std::string& name) const {
        if (!has(name)) return std::nullopt;
        return std::get<T>(at(name));
    }

    /// Returns a choice as an enumerator. The enumeration must list its values in the order of the key's
    /// choices.
    template <class Enum>
    Enum choice(const Key& key) const {
        int place = 0;
        while (key.choices.at(static_cast<std::size_t>(place)) != text(key.name)) ++place;
        return static_cast<Enum>(place);
    }

  private:
    std::map<std::string, Value> values_;
};

/// Throws if the key `name` is set. Call it when the key would have no effect because the setting `needs` is
/// absent.
inline void refuse_idle_key(const Parameters& parameters, const std::string& name, const std::string& needs) {
    if (parameters.has(name)) throw KeyError(name, name + " has no effect without " + needs);
}

}  // namespace rookery
