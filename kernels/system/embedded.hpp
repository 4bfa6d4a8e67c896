// The kernel headers, carried inside the program for the compilers that it calls at run time.
#pragma once

#include <algorithm>
#include <span>
#include <stdexcept>
#include <string>
#include <string_view>

namespace rookery {

struct EmbeddedFile {
    std::string_view name;  ///< The name as an #include spells it.
    std::string_view text;
};

/// cmake/EmbedFiles.cmake writes the file that defines this.
std::span<const EmbeddedFile> embedded_files();

inline std::string_view embedded_text(std::string_view name) {
    const auto files = embedded_files();
    const auto found = std::ranges::find(files, name, &EmbeddedFile::name);
    if (found == files.end()) throw std::logic_error(std::string(name) + " is not embedded");
    return found->text;
}

}  // namespace rookery
