#pragma once

#include <map>
#include <memory>

#include "kernels/problem/problem.hpp"

namespace rookery {

/// What a run has read from files, by the key that names each. It is saved with the run, which can then be
/// resumed when the files are gone. What was worked out from a file goes under that file's key, a dot and a
/// name.
struct Inputs {
    std::map<std::string, std::shared_ptr<const Matrix>> numbers;
    std::map<std::string, std::string> texts;  ///< Such as an objective's source, a library's hash, or names.

    /// Forgets a file, and all that was worked out from it.
    void forget(const std::string& key) {
        const auto is_of_key = [&](const auto& held) { return (held.first + ".").starts_with(key + "."); };
        std::erase_if(numbers, is_of_key);
        std::erase_if(texts, is_of_key);
    }
};

}  // namespace rookery
