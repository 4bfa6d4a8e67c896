#include "src/readers/source/objective_source.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <utility>
#include <vector>

#include "kernels/core/error.hpp"
#include "src/readers/text.hpp"

namespace rookery {
namespace {

namespace fs = std::filesystem;

constexpr std::size_t most_source_bytes = std::size_t{16} << 20;

/// What follows "# word" on the line, if that is how it starts.
std::optional<std::string_view> after_directive(std::string_view line, std::string_view word) {
    line = trimmed(line);
    if (!line.starts_with('#')) return std::nullopt;
    line = trimmed(line.substr(1));
    if (!line.starts_with(word)) return std::nullopt;
    return trimmed(line.substr(word.size()));
}

bool ends_in_comment(std::string_view line, bool in_comment) {
    for (std::size_t at = 0; at < line.size(); ++at) {
        const std::string_view pair = line.substr(at, 2);
        if (!in_comment && pair == "//") break;
        if (!in_comment && line[at] == '"') at = std::min(line.find('"', at + 1), line.size());
        if (pair != (in_comment ? "*/" : "/*")) continue;
        in_comment = !in_comment;
        ++at;
    }
    return in_comment;
}

/// The name with which the argument of a #define or an #undef begins.
std::string macro_in(std::string_view argument) {
    return std::string(argument.substr(0, argument.find_first_of(" \t")));
}

/// The macro of an #ifndef or #if !defined that encloses all of the file's code and defines that macro first.
std::optional<std::string> include_guard_of(const std::vector<std::string>& lines) {
    std::vector<std::string> code;
    bool in_comment = false;
    for (std::string line : lines) {
        const bool is_code = !std::exchange(in_comment, ends_in_comment(line, in_comment));
        line.resize(std::min({line.find("//"), line.find("/*"), line.size()}));
        if (is_code && !trimmed(line).empty() && !after_directive(line, "pragma"))
            code.push_back(std::move(line));
    }
    if (code.size() < 3) return std::nullopt;
    const std::string macro = macro_in(after_directive(code[1], "define").value_or(""));
    std::erase_if(code[0], [](char c) { return c == ' ' || c == '\t' || c == '(' || c == ')'; });
    if (code[0] != "#ifndef" + macro && code[0] != "#if!defined" + macro) return std::nullopt;
    int depth = 1;
    for (std::size_t k = 1; k + 1 < code.size(); ++k) {
        depth += (after_directive(code[k], "if") ? 1 : 0) - (after_directive(code[k], "endif") ? 1 : 0);
        if (depth == 0 || (depth == 1 && after_directive(code[k], "el"))) return std::nullopt;
    }
    return macro;
}

std::string line_mark(std::size_t line, const fs::path& path) {
    std::string name;
    for (const char c : path.string()) {
        if (c == '"' || c == '\\') name += '\\';
        name += c == '\n' || c == '\r' ? ' ' : c;
    }
    return fmt::format("#line {} \"{}\"\n", line, name);
}

/// Whether a guarded header is written out again where the compiler is sure to skip it.
enum class RepeatedHeaders { written, omitted };

class IncludeExpander {
  public:
    explicit IncludeExpander(RepeatedHeaders repeats) : repeats_(repeats) {}

    /// The text is incomplete if it is too long.
    std::string text;

    bool is_too_long() const { return text.size() > most_source_bytes; }

    void add(const fs::path& path) {
        std::error_code unknown;
        const fs::path identity = fs::weakly_canonical(path, unknown);
        if (std::ranges::count(open_, identity) > 0) return;  // Headers may include each other.
        if (repeats_ == RepeatedHeaders::omitted && std::ranges::count(skipped_, identity) > 0) return;
        open_.push_back(identity);
        std::vector<std::string> lines = split_lines(read_text(path));
        if (lines.back().empty()) lines.pop_back();
        // A macro that another file has defined may hide this whole file, so its test is then a plain
        // condition.
        const auto guard = include_guard_of(lines);
        OpenFile file{identity, guard && definers_.try_emplace(*guard, identity).first->second == identity};
        text += line_mark(1, path);
        bool in_comment = false;
        std::size_t guards = 0;
        std::size_t number = 0;
        for (const std::string& line : lines) {
            if (is_too_long()) break;
            ++number;
            const std::string_view code = in_comment ? std::string_view() : line;
            follow_directive(code, file);
            if (const auto included = after_directive(code, "include");
                included && include(*included, path, number)) {
                text += line_mark(number + 1, path) + (ends_in_comment(line, false) ? "/* " : "");
            } else if (after_directive(code, "pragma").value_or("").starts_with("once")) {
                text +=
                    fmt::format("#ifndef ROOKERY_ONCE_{0}\n#define ROOKERY_ONCE_{0}\n", number_of(identity));
                text += line_mark(number + 1, path);
                skipped_.push_back(identity);
                ++guards;
            } else {
                text += line + '\n';
            }
            in_comment = ends_in_comment(line, in_comment);
        }
        while (guards-- > 0) text += "#endif\n";
        if (file.has_include_guard) skipped_.push_back(identity);
        open_.pop_back();
    }

  private:
    struct OpenFile {
        fs::path identity;
        bool has_include_guard;
        /// The length of `skipped_` at each #if that is still open.
        std::vector<std::size_t> skipped_at_if = {};
    };

    /// No condition is evaluated, so a header that is included under an #if counts only until its branch
    /// ends.
    void follow_directive(std::string_view line, OpenFile& file) {
        if (const auto macro = after_directive(line, "define"))
            definers_.try_emplace(macro_in(*macro), file.identity);
        if (const auto macro = after_directive(line, "undef"))
            std::ranges::replace(skipped_, std::exchange(definers_[macro_in(*macro)], {}), fs::path());
        if (after_directive(line, "if")) file.skipped_at_if.push_back(skipped_.size());
        const bool ends_condition = after_directive(line, "endif").has_value();
        if (file.skipped_at_if.empty() || !(ends_condition || after_directive(line, "el"))) return;
        if (!file.has_include_guard || file.skipped_at_if.size() > 1)
            skipped_.resize(file.skipped_at_if.back());
        if (ends_condition) file.skipped_at_if.pop_back();
    }

    /// Returns whether it has dealt with the directive.
    bool include(std::string_view target, const fs::path& from, std::size_t line) {
        const std::size_t end = target.find_first_of("\">", 1);
        if (end == std::string_view::npos) return false;
        const std::string_view name = target.substr(1, end - 1);
        std::error_code unknown;
        if (const fs::path header = from.parent_path() / name;
            target[0] == '"' && fs::exists(header, unknown)) {
            if (fs::file_size(header, unknown) > 0) add(header);
        } else {
            // The #include is in the one spelling that wrap_objective() looks for.
            text += fmt::format(
                "#if __has_include(<{0}>)\n#include <{0}>\n#else\n{1}#error cannot find {0}\n#endif\n", name,
                line_mark(line, from));
        }
        return true;
    }

    std::size_t number_of(const fs::path& identity) {
        if (std::ranges::count(guarded_, identity) == 0) guarded_.push_back(identity);
        return static_cast<std::size_t>(std::ranges::find(guarded_, identity) - guarded_.begin());
    }

    RepeatedHeaders repeats_;
    std::vector<fs::path> open_;
    std::vector<fs::path> guarded_;
    /// The guarded headers that the compiler is sure to have read by the current line.
    std::vector<fs::path> skipped_;
    /// The first file that defines each macro, or an empty path once any file has undefined it.
    std::map<std::string, fs::path> definers_;
};

}  // namespace

std::string read_objective_source(const fs::path& path) {
    // Saved runs and studies hold a hash of the text with its repeats, so those stay wherever they fit.
    for (const RepeatedHeaders repeats : {RepeatedHeaders::written, RepeatedHeaders::omitted}) {
        IncludeExpander expander(repeats);
        expander.add(path);
        if (!expander.is_too_long()) return std::move(expander.text);
    }
    throw InputError(fmt::format(
        "{} and its headers are over 16 MiB; a header counts again each time that it is "
        "included, unless it has #pragma once or an include guard and was included outside any #if",
        path.string()));
}

}  // namespace rookery
