#pragma once

#include <filesystem>
#include <string>

namespace rookery {

/// An objective file with the user's own headers written in, under #line marks. The one text is then all that
/// needs hashing or saving, no file's name reaches a compiler's command line, and errors name the user's
/// lines.
std::string read_objective_source(const std::filesystem::path& path);

}  // namespace rookery
