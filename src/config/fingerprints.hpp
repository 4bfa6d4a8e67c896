// Fingerprints tell whether two configurations, on two ranks or in two starts, describe the same run.
#pragma once

#include <filesystem>

#include "kernels/islands/parameters.hpp"
#include "src/store/inputs.hpp"

namespace rookery {

/// Returns the existing files that a key's value names. A command's words are looked for in its `folder`.
std::vector<std::filesystem::path> files_named(const Value& value, const std::filesystem::path& folder = {});

/// Returns each key's value as text. A file is represented by a hash of what was read from it, so that the
/// file may be moved.
std::map<std::string, std::string> fingerprints(const Parameters& parameters, const Inputs& inputs);

}  // namespace rookery
