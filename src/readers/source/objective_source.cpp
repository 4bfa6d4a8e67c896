#include "src/readers/source/objective_source.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <sstream>
#include <vector>

#include "kernels/core/error.hpp"
#include "src/readers/source/included_headers.hpp"
#include "src/readers/source/preprocessor_lines.hpp"
#include "src/readers/text.hpp"

namespace rookery {
namespace {

namespace fs = std::filesystem;

constexpr std::size_t most_bytes = std::size_t{16} << 20;

std::string line_mark(std::size_t line, const fs::path& path) {
    std::string name;
    for (const char c : path.string()) {
        if (c == '"' || c == '\\') name += '\\';
        name += c == '\n' || c == '\r' ? ' ' : c;
    }
    return fmt::format("#line {} \"{}\"\n", line, name);
}

/// Whether a guarded header is written out again where the compiler is sure to skip it.
enum class Repeats { written, omitted };

class Expander {
  public:
    explicit Expander(Repeats repeats) : repeats_(repeats) {}

    /// It is incomplete if it is too long.
    std::string text;

    bool is_too_long() const { return text.size() > most_bytes; }

    void add(const fs::path& path) {
        std::error_code unknown;
        const fs::path identity = fs::weakly_canonical(path, unknown);
        if (std::ranges::count(open_, identity) > 0) return;  // Headers that include each other.
        if (repeats_ == Repeats::omitted && included_.contains(identity)) return;
        open_.push_back(identity);
        const std::string content = read_text(path);
        included_.begin_file(identity, content);
        std::istringstream lines(content);
        text += line_mark(1, path);
        bool next_in_comment = false;
        std::size_t guards = 0;
        std::size_t number = 0;
        for (std::string line; !is_too_long() && std::getline(lines, line);) {
            ++number;
            const bool in_comment = next_in_comment;
            included_.read_line(without_comments(line, next_in_comment));
            const auto included = in_comment ? std::nullopt : after_directive(line, "include");
            if (included && include(*included, path, number)) {
                text += line_mark(number + 1, path) + (next_in_comment ? "/* " : "");
            } else if (!in_comment && after_directive(line, "pragma").value_or("").starts_with("once")) {
                text +=
                    fmt::format("#ifndef ROOKERY_ONCE_{0}\n#define ROOKERY_ONCE_{0}\n", number_of(identity));
                text += line_mark(number + 1, path);
                ++guards;
            } else {
                text += line + '\n';
            }
        }
        while (guards-- > 0) text += "#endif\n";
        included_.end_file();
        open_.pop_back();
    }

  private:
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

    Repeats repeats_;
    IncludedHeaders included_;
    std::vector<fs::path> open_;
    std::vector<fs::path> guarded_;
};

}  // namespace

std::string read_objective_source(const fs::path& path) {
    // Saved runs and studies hold a hash of the text with its repeats, so they stay wherever they fit.
    for (const Repeats repeats : {Repeats::written, Repeats::omitted}) {
        Expander expander(repeats);
        expander.add(path);
        if (!expander.is_too_long()) return std::move(expander.text);
    }
    throw InputError(fmt::format(
        "{} and its headers are over 16 MiB; a header counts again each time that it is "
        "included, unless it has #pragma once or an include guard and was included outside any #if",
        path.string()));
}

}  // namespace rookery
