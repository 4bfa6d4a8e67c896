#include "src/readers/source/preprocessor_lines.hpp"

#include <algorithm>
#include <cctype>
#include <sstream>
#include <vector>

#include "src/readers/text.hpp"

namespace rookery {
namespace {

/// Whether the line is `#ifndef macro`, or `#if !defined(macro)` with or without the brackets.
bool tests_absence_of(const std::string& macro, std::string_view line) {
    std::string test(after_directive(line, "if").value_or(""));
    std::erase_if(test, [](char c) { return c == ' ' || c == '\t' || c == '(' || c == ')'; });
    return test == "ndef" + macro || test == "!defined" + macro;
}

}  // namespace

std::optional<std::string_view> after_directive(std::string_view line, std::string_view word) {
    line = trimmed(line);
    if (!line.starts_with('#')) return std::nullopt;
    line = trimmed(line.substr(1));
    if (!line.starts_with(word)) return std::nullopt;
    return trimmed(line.substr(word.size()));
}

std::string without_comments(std::string_view line, bool& in_comment) {
    std::string code;
    for (std::size_t at = 0; at < line.size(); ++at) {
        const std::string_view pair = line.substr(at, 2);
        if (!in_comment && pair == "//") break;
        if (pair == (in_comment ? "*/" : "/*")) {
            in_comment = !in_comment;
            code += ' ';
            ++at;
        } else if (!in_comment) {
            const std::size_t last = line[at] == '"' ? std::min(line.find('"', at + 1), line.size()) : at;
            code += line.substr(at, last + 1 - at);
            at = last;
        }
    }
    return code;
}

std::string leading_identifier(std::string_view text) {
    const auto is_in_name = [](unsigned char c) { return std::isalnum(c) != 0 || c == '_'; };
    return {text.begin(), std::ranges::find_if_not(text, is_in_name)};
}

std::optional<std::string> include_guard_of(const std::string& text) {
    std::vector<std::string> code;
    std::istringstream lines(text);
    bool in_comment = false;
    for (std::string line; std::getline(lines, line);) {
        line = without_comments(line, in_comment);
        if (!trimmed(line).empty() && after_directive(line, "pragma") != "once") code.push_back(line);
    }
    if (code.size() < 3) return std::nullopt;
    const std::string macro = leading_identifier(after_directive(code[1], "define").value_or(""));
    if (!tests_absence_of(macro, code[0])) return std::nullopt;
    int depth = 0;
    for (const std::string& line : code) {
        if (after_directive(line, "if")) ++depth;
        if (after_directive(line, "endif")) --depth;
        if (depth == 1 && after_directive(line, "el")) return std::nullopt;
        if (depth == 0) return &line == &code.back() ? std::optional(macro) : std::nullopt;
    }
    return std::nullopt;
}

}  // namespace rookery
