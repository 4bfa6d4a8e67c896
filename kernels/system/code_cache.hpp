// Compiled code, kept between runs under a hash of all that went into it.
#pragma once

#include <filesystem>
#include <functional>
#include <string>

#include "kernels/system/digest.hpp"

namespace rookery {

/// $ROOKERY_CACHE_DIR, else $XDG_CACHE_HOME/rookery, else ~/.cache/rookery. Empty if none of them is set.
std::filesystem::path cache_folder();

/// A digest of the embedded headers, to which a caller adds its compiler, options and source.
Digest digest_of_headers();

/// What compile() returned for this key, now or on an earlier run. Entries appear by rename and carry a
/// checksum, so ranks need no locks, and a damaged or unwritable cache only costs time.
std::string cached(const Digest& key, const std::function<std::string()>& compile);

}  // namespace rookery
