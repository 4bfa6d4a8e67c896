#include "src/config/value_parser.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <cmath>

#include "kernels/core/error.hpp"
#include "src/readers/text.hpp"

namespace rookery {
namespace {

/// Splits "a b" or "[a,b]", which is what remains of a list of strings once a shell has removed the quotes.
std::vector<std::string> split_words(std::string_view text, bool at_commas) {
    text = trimmed(text);
    const bool bracketed = text.starts_with('[') && text.ends_with(']');
    if (bracketed) text = text.substr(1, text.size() - 2);
    const char* separators = bracketed ? "," : at_commas ? ", " : " ";
    std::vector<std::string> words;
    while (!text.empty()) {
        const std::size_t end = std::min(text.find_first_of(separators), text.size());
        if (const auto word = trimmed(text.substr(0, end)); !word.empty()) words.emplace_back(word);
        text.remove_prefix(std::min(end + 1, text.size()));
    }
    return words;
}

/// Parses a list such as "[-.5, 2.]". Each number may have any form that a single number may have, which TOML
/// itself does not allow.
std::optional<std::vector<double>> parse_number_list(std::string_view text) {
    text = trimmed(text);
    if (!text.starts_with('[') || !text.ends_with(']')) return std::nullopt;
    std::vector<double> numbers;
    for (text = text.substr(1, text.size() - 2); !trimmed(text).empty();) {
        const std::size_t end = std::min(text.find(','), text.size());
        const std::string item(trimmed(text.substr(0, end)));
        std::optional<double> number = parse_number(item);
        if (const auto value = number ? std::nullopt : parse_value("[" + item + "]")) {
            const auto* list = std::get_if<std::vector<double>>(&*value);
            if (list != nullptr && !list->empty()) number = list->front();
        }
        if (!number) return std::nullopt;
        numbers.push_back(*number);
        text.remove_prefix(std::min(end + 1, text.size()));
    }
    return numbers;
}

/// Strings need no quotes on the command line.
Value parse_word(const Key& key, const std::string& word) {
    const bool is_bare_list =
        (key.type == KeyType::indices || key.type == KeyType::options) && !word.starts_with('[');
    const auto value = parse_value(key.type == KeyType::flag ? lowered(word)
                                   : is_bare_list            ? "[" + word + "]"
                                                             : word);
    const bool textual =
        key.type == KeyType::choice || key.type == KeyType::text || key.type == KeyType::path;
    if (key.type == KeyType::words && !word.starts_with('[') && !word.starts_with('"')) return word;
    if (value && key.may_be_a_list && std::holds_alternative<std::vector<std::string>>(*value)) return *value;
    if (value && (!textual || std::holds_alternative<std::string>(*value))) return *value;
    if (textual || key.type == KeyType::seed) return word;
    if (key.type == KeyType::options) {
        const auto list = parse_number_list(is_bare_list ? "[" + word + "]" : word);
        return list ? Value(*list) : Value(word);
    }
    if (const auto number = parse_number(trimmed(word))) return *number;
    if (const auto list = key.type == KeyType::coordinates ? parse_number_list(word) : std::nullopt)
        return *list;
    return word;
}

struct Show {
    std::string operator()(const std::string& text) const { return in_quotes(text); }
    template <class T>
    std::string operator()(const std::vector<T>& list) const {
        return fmt::format("a list of {}", list.size());
    }
    template <class T>
    std::string operator()(const T& scalar) const {
        return fmt::format("{}", scalar);
    }
};

class ValueParser {
  public:
    ValueParser(const Key& key, const Entry& entry)
        : key_(key),
          folder_(entry.folder),
          value_(std::holds_alternative<Value>(entry.given)
                     ? std::get<Value>(entry.given)
                     : parse_word(key, std::get<Entry::CommandLineText>(entry.given).text)) {}

    Value result() const {
        switch (key_.type) {
            case KeyType::flag:
                return as<bool>("is not true or false");
            case KeyType::integer:
                return integer();
            case KeyType::number:
                return number();
            case KeyType::choice:
                return is_list_of_choices() ? Value(choices()) : Value(choice());
            case KeyType::text:
                return std::holds_alternative<Index>(value_) ? std::to_string(std::get<Index>(value_))
                                                             : as<std::string>("is not a string");
            case KeyType::path:
                return path();
            case KeyType::words:
                return words();
            case KeyType::indices:
            case KeyType::options:
                return std::holds_alternative<std::vector<double>>(value_) ? value_ : words();
            case KeyType::seed:
                return seed();
            case KeyType::coordinates:
                return coordinates();
        }
        return value_;
    }

  private:
    ValueParser(const Key& key, const std::string& word) : key_(key), value_(word) {}

    [[noreturn]] void refuse(const std::string& cause) const {
        throw KeyError(key_.name, fmt::format("{} = {} {}", key_.name, std::visit(Show{}, value_), cause));
    }

    template <class T>
    const T& as(const std::string& cause) const {
        if (!std::holds_alternative<T>(value_)) refuse(cause);
        return std::get<T>(value_);
    }

    std::string limit(double number) const {
        return key_.type == KeyType::integer ? fmt::format("{:.0f}", number) : fmt::to_string(number);
    }

    double number(const std::string& cause = "is not a number") const {
        const auto* whole = std::get_if<Index>(&value_);
        const double number = whole != nullptr ? static_cast<double>(*whole) : as<double>(cause);
        if (!std::isfinite(number)) refuse("is not finite");
        if (number < key_.least) refuse(fmt::format("is below its least value, {}", limit(key_.least)));
        if (number > key_.most) refuse(fmt::format("is above its greatest value, {}", limit(key_.most)));
        return number;
    }

    Index integer() const {
        const double rough = number("is not a whole number");
        if (const auto* whole = std::get_if<Index>(&value_)) return *whole;
        if (rough != std::floor(rough)) refuse("is not a whole number");
        if (std::abs(rough) >= 0x1p63) refuse("does not fit in 64 bits");
        return static_cast<Index>(rough);
    }

    bool is_list_of_choices() const {
        const auto* text = std::get_if<std::string>(&value_);
        return key_.may_be_a_list &&
               (text != nullptr ? text->find_first_of("[,") != std::string::npos
                                : std::holds_alternative<std::vector<std::string>>(value_));
    }

    std::vector<std::string> choices() const {
        std::vector list = std::get<std::vector<std::string>>(words());
        for (std::string& word : list) word = ValueParser(key_, word).choice();
        return list;
    }

    std::string choice() const {
        const std::string rule = fmt::format("is not one of {}", fmt::join(key_.choices, ", "));
        std::string word = lowered(trimmed(as<std::string>(rule)));
        std::ranges::replace(word, '_', '-');
        if (std::ranges::find(key_.choices, word) == key_.choices.end()) {
            refuse(fmt::format("{}; the nearest is {}", rule, nearest(word, key_.choices)));
        }
        return word;
    }

    std::string path() const {
        const auto& text = as<std::string>("is not a file name");
        if (text.empty() || text.find('\0') != std::string::npos) refuse("is not a file name");
        if (lowered(text) == key_.keyword) return key_.keyword;
        // "." is dropped, but ".." is kept. After a symbolic link, ".." is not the folder that the text
        // suggests.
        std::filesystem::path plain;
        for (const auto& part : std::filesystem::absolute(folder_ / text)) {
            if (part != ".") plain /= part;
        }
        return plain.string();
    }

    Value words() const {
        const std::string rule = key_.type == KeyType::words     ? "is not a list of strings"
                                 : key_.type == KeyType::options ? "is not a list of words or of numbers"
                                                                 : "is not a list of indices or names";
        if (const auto* count = std::get_if<Index>(&value_); count != nullptr && key_.may_be_a_count)
            return std::vector{std::to_string(*count)};
        const auto* text = std::get_if<std::string>(&value_);
        // A command's arguments may hold commas of their own.
        auto list =
            text != nullptr ? split_words(*text, !key_.is_command()) : as<std::vector<std::string>>(rule);
        if (list.empty()) refuse(rule);
        return list;
    }

    Value seed() const {
        const std::string rule = "is not a whole number from 0 to 18446744073709551615";
        if (const auto* whole = std::get_if<Index>(&value_); whole != nullptr && *whole >= 0) return *whole;
        const auto* rough = std::get_if<double>(&value_);
        if (rough != nullptr && *rough >= 0 && *rough <= 0x1p53 && *rough == std::floor(*rough))
            return static_cast<Index>(*rough);
        const auto number = parse_unsigned(as<std::string>(rule));
        if (!number) refuse(rule);
        return *number >> 63 == 0 ? Value(static_cast<Index>(*number)) : Value(std::to_string(*number));
    }

    Value coordinates() const {
        const std::string rule = "is not a number, a list of numbers or a file name";
        if (const auto* text = std::get_if<std::string>(&value_)) {
            const bool lacks_brackets =
                text->find(',') != std::string::npos &&
                (parse_value("[" + *text + "]") || parse_number_list("[" + *text + "]"));
            if (text->starts_with('[') || lacks_brackets) refuse("is not a list like [0, 1.5, 2e3]");
            return path();
        }
        const auto* list = std::get_if<std::vector<double>>(&value_);
        if (list == nullptr) return number(rule);
        if (list->empty()) refuse(rule);
        if (!std::ranges::all_of(*list, [](double x) { return std::isfinite(x); }))
            refuse("is not all finite");
        return *list;
    }

    const Key& key_;
    std::filesystem::path folder_;
    Value value_;
};

}  // namespace

Value typed(const Key& key, const Entry& entry) { return ValueParser(key, entry).result(); }

Word64 seed_of(const Parameters& parameters) {
    const auto* text = std::get_if<std::string>(&parameters.at("seed"));
    return text != nullptr ? parse_unsigned(*text).value() : static_cast<Word64>(parameters.integer("seed"));
}

}  // namespace rookery
