#include "src/problems/constant_keys.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>

#include "src/problems/names.hpp"

namespace rookery {
namespace {

constexpr std::string_view constants_prefix = "problem.constants.";

}  // namespace

std::string constant_key(const std::string& name) { return std::string(constants_prefix) + name; }

std::map<std::string, double> given_constants(const Parameters& parameters) {
    std::map<std::string, double> constants;
    for (const auto& [key, value] : parameters.all()) {
        if (!key.starts_with(constants_prefix)) continue;
        const std::string name = key.substr(constants_prefix.size());
        if (!is_plain_name(name))
            throw KeyError(key, key + ": a constant's name is letters, digits and _, with no digit first");
        constants[name] = std::get<double>(value);
    }
    return constants;
}

std::map<std::string, double> constants_for_a_file(const Parameters& parameters) {
    constexpr std::array taken{"reach",  "objective", "violation", "term",   "part",   "parts",
                               "finish", "real",      "Index",     "Vector", "Window", "Table"};
    std::map<std::string, double> constants = given_constants(parameters);
    for (const auto& [name, value] : constants) {
        if (std::ranges::count(taken, name) == 0) continue;
        const std::string key = constant_key(name);
        throw KeyError(
            key, fmt::format("{}: an objective file gives {} a meaning of its own; choose another name", key,
                             name));
    }
    return constants;
}

}  // namespace rookery
