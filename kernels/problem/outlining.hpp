// Keeps a long objective file quick to compile for a GPU. The GPU's compiler copies every function into each
// of its callers, whether or not it is told to, so solvers that call each other from many places grow to many
// times their length.
#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace rookery {

/// Returns whether the source would be long with every call written out.
bool is_long(std::string_view source);

/// Returns the source with `mark` before the name of each large function that is called from several places,
/// or nothing if it is not long. It reads only tokens, and passes over any definition that is not of the
/// usual shape.
std::optional<std::string> with_large_functions_marked(std::string_view source, std::string_view mark);

}  // namespace rookery
