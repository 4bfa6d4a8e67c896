#include "src/problems/names.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cctype>

namespace rookery {

bool is_plain_name(std::string_view text) {
    return !text.empty() && std::isdigit(static_cast<unsigned char>(text[0])) == 0 &&
           std::ranges::all_of(text, [](unsigned char c) { return std::isalnum(c) != 0 || c == '_'; });
}

bool is_one_line(std::string_view text) {
    return !text.empty() && std::ranges::none_of(text, [](unsigned char c) { return std::iscntrl(c) != 0; });
}

std::vector<std::string> all_coordinate_names(std::vector<std::string> names, Index dimensions) {
    for (Index i = std::ssize(names); i < dimensions; ++i) names.push_back(fmt::format("x{}", i));
    return names;
}

std::string name_in_a_message(const std::vector<std::string>& names, std::size_t i) {
    return names.empty() ? fmt::format("x[{}]", i) : names[i];
}

}  // namespace rookery
