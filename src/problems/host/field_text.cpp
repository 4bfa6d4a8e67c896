#include "src/problems/host/field_text.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <utility>

#include "kernels/core/error.hpp"
#include "src/problems/names.hpp"
#include "src/readers/text.hpp"

namespace rookery {
namespace {

std::string formatted(const std::string& format, const FieldValues::mapped_type& value) {
    // Every number is held as a double, so `d` is written as `.0f`. Adding 0 keeps -0.4 from becoming -0.
    if (const double* number = std::get_if<double>(&value); number != nullptr && format.ends_with("d}"))
        return fmt::format(fmt::runtime(format.substr(0, format.size() - 2) + ".0f}"),
                           std::rint(*number) + 0.0);
    return std::visit([&](const auto& held) { return fmt::format(fmt::runtime(format), held); }, value);
}

bool is_sound_format(const std::string& format, const FieldValues::mapped_type& value) try {
    constexpr int too_many_digits = 4;  // A wider field would fill the disk.
    const auto is_digit = [](unsigned char c, int /*unused*/) { return std::isdigit(c) != 0; };
    return std::search_n(format.begin(), format.end(), too_many_digits, 0, is_digit) == format.end() &&
           !formatted(format, value).empty();
} catch (const fmt::format_error&) {
    return false;
}

std::string listed_fields(const FieldValues& values) {
    std::vector<std::string> names;
    for (const auto& [name, value] : values) names.push_back(name);
    return listed_names(names);
}

}  // namespace

FieldText::FieldText(std::string_view text, const FieldValues& example, const std::string& place) {
    std::size_t done = 0;
    for (std::size_t open = text.find('{'); open != std::string_view::npos; open = text.find('{', open + 1)) {
        const std::size_t close = text.find_first_of("{}\n", open + 1);
        if (close == std::string_view::npos || text[close] != '}') continue;
        const std::string_view before = text.substr(done, open - done);
        const std::string_view inside = text.substr(open + 1, close - open - 1);
        const std::string name(example.contains(inside) ? inside : inside.substr(0, inside.rfind(':')));
        const bool is_field = example.contains(name);
        // A shell's ${NAME} is left to the shell.
        if (!is_field && (!is_plain_name(inside) || before.ends_with('$'))) continue;
        done = close + 1;
        if (before.ends_with('{') && text.substr(done).starts_with('}')) {
            text_after_.append(before).append(inside);
            continue;
        }
        const auto refuse = [&](const std::string& cause) {
            const auto line = std::ranges::count(text.substr(0, open), '\n') + 1;
            const bool has_lines = text.find('\n') != std::string_view::npos;
            throw InputError(fmt::format("{}{}: {} {}", place, has_lines ? fmt::format(":{}", line) : "",
                                         in_quotes(text.substr(open, done - open)), cause));
        };
        if (!is_field)
            refuse(fmt::format("is none of the fields {}; double its braces to keep it as text",
                               listed_fields(example)));
        const std::string format = fmt::format("{{{}}}", inside.substr(name.size()));
        if (!is_sound_format(format, example.at(name)))
            refuse("has no format like 8.3f, .6e or 5d after its colon");
        fields_.push_back({std::exchange(text_after_, "").append(before), name, format});
    }
    text_after_ += text.substr(done);
}

std::string FieldText::filled(const FieldValues& values) const {
    std::string text;
    for (const Field& field : fields_)
        text += field.text_before + formatted(field.format, values.at(field.name));
    return text + text_after_;
}

bool FieldText::uses(const std::string& name) const {
    return std::ranges::count(fields_, name, &Field::name) > 0;
}

}  // namespace rookery
