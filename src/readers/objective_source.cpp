#include "src/readers/objective_source.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <sstream>
#include <vector>

#include "kernels/core/error.hpp"
#include "src/readers/text.hpp"

namespace rookery {
namespace {

namespace fs = std::filesystem;

constexpr std::size_t most_bytes = std::size_t{16} << 20;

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

std::string line_mark(std::size_t line, const fs::path& path) {
    std::string name;
    for (const char c : path.string()) {
        if (c == '"' || c == '\\') name += '\\';
        name += c == '\n' || c == '\r' ? ' ' : c;
    }
    return fmt::format("#line {} \"{}\"\n", line, name);
}

class Expander {
  public:
    std::string text;

    void add(const fs::path& path) {
        std::error_code unknown;
        const fs::path identity = fs::weakly_canonical(path, unknown);
        if (std::ranges::count(open_, identity) > 0) return;  // Headers that include each other.
        open_.push_back(identity);
        std::istringstream lines(read_text(path));
        text += line_mark(1, path);
        bool in_comment = false;
        std::size_t guards = 0;
        std::size_t number = 0;
        for (std::string line; std::getline(lines, line); in_comment = ends_in_comment(line, in_comment)) {
            ++number;
            const auto included = in_comment ? std::nullopt : after_directive(line, "include");
            if (included && include(*included, path, number)) {
                text += line_mark(number + 1, path) + (ends_in_comment(line, false) ? "/* " : "");
            } else if (!in_comment && after_directive(line, "pragma").value_or("").starts_with("once")) {
                text +=
                    fmt::format("#ifndef ROOKERY_ONCE_{0}\n#define ROOKERY_ONCE_{0}\n", number_of(identity));
                text += line_mark(number + 1, path);
                ++guards;
            } else {
                text += line + '\n';
            }
            if (text.size() > most_bytes)
                throw InputError(fmt::format("{} and its headers are over 16 MiB", path.string()));
        }
        while (guards-- > 0) text += "#endif\n";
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

    std::vector<fs::path> open_;
    std::vector<fs::path> guarded_;
};

}  // namespace

std::string read_objective_source(const fs::path& path) {
    Expander expander;
    expander.add(path);
    return std::move(expander.text);
}

}  // namespace rookery
