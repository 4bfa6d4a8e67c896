// What a run has read from files, by the key that names each. It is saved with the run, which can then be
// resumed when the files are gone.
#pragma once

#include <filesystem>
#include <map>
#include <memory>

#include "kernels/islands/parameters.hpp"
#include "kernels/problem/problem.hpp"

namespace rookery {

inline constexpr const char* knapsack_items_key = "problem.knapsack.items";
inline constexpr const char* knapsack_budgets_key = "problem.knapsack.budgets";
inline constexpr const char* column_names_key = "problem.data.names";

struct Inputs {
    std::map<std::string, std::shared_ptr<const Matrix>> numbers;
    std::map<std::string, std::string> texts;  ///< An objective's source, a library's hash, or names.

    /// With all that was worked out from it, whose keys go on after a dot.
    void forget(const std::string& key) {
        const auto is_of_key = [&](const auto& held) { return (held.first + ".").starts_with(key + "."); };
        std::erase_if(numbers, is_of_key);
        std::erase_if(texts, is_of_key);
    }
};

/// The files that are there under a key's value, or among a command's words in its folder.
std::vector<std::filesystem::path> files_named(const Value& value, const std::filesystem::path& folder = {});

/// Throws InputError if it cannot be read.
std::string digest_of_file(const std::string& path);

/// Each key's value as text. A file stands as a hash of what was read from it, so that it may be moved.
std::map<std::string, std::string> fingerprints(const Parameters& parameters, const Inputs& inputs);

}  // namespace rookery
