// Keeps compiled code between runs, under a hash of everything that went into it.
#pragma once

#include <filesystem>
#include <functional>
#include <map>
#include <string>

#include "kernels/system/digest.hpp"

namespace rookery {

/// Returns $ROOKERY_CACHE_DIR, else $XDG_CACHE_HOME/rookery, else ~/.cache/rookery. The path is empty if none
/// of the variables is set.
std::filesystem::path cache_folder();

/// Returns a digest of the embedded headers, to which a caller adds its compiler, options and source.
Digest digest_of_headers();

/// Returns what compile() gave for this key, on an earlier run or now. Of the processes that share the
/// folder, one compiles and the others wait for its entry. An entry is renamed into place and carries a
/// checksum, so a damaged or unwritable cache, or one without locks, only costs time.
std::string cached(const Digest& key, const std::function<std::string()>& compile);

/// Compiled code, by the name of its entry.
using CacheEntries = std::map<std::string, std::string>;

/// Calls `work`, and returns all that cached() gave meanwhile, on any thread.
CacheEntries entries_used_by(const std::function<void()>& work);

/// Adds code that another process has compiled, so that this one need not.
void add_to_cache(const std::string& name, const std::string& code);

}  // namespace rookery
