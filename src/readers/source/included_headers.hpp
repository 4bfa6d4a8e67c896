#pragma once

#include <filesystem>
#include <map>
#include <optional>
#include <set>
#include <string>
#include <vector>

namespace rookery {

/// Follows a source's directives, to tell which guarded headers the compiler is sure to have read by the
/// current line. No condition is evaluated, so a header that is included under an #if counts only in that
/// branch.
class IncludedHeaders {
  public:
    /// Whether including the header again is sure to add nothing.
    bool contains(const std::filesystem::path& header) const;

    /// These bracket a file's lines.
    void begin_file(const std::filesystem::path& file, const std::string& text);
    void end_file();

    /// Takes the current file's next line, without its comments.
    void read_line(std::string_view code);

  private:
    struct OpenFile {
        std::filesystem::path path;
        std::optional<std::string> guard;
        bool has_pragma_once = false;
        int depth = 0;  ///< The conditions that are open in this file, with its guard.
    };

    std::vector<OpenFile> files_;
    /// The headers of the whole source, and then those of each open branch.
    std::vector<std::set<std::filesystem::path>> branches_{1};
    /// The first file that defines each macro, or an empty path once any file undefines it.
    std::map<std::string, std::filesystem::path> definers_;
};

}  // namespace rookery
