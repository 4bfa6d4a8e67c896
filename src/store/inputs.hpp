#pragma once

#include <map>
#include <memory>

#include "kernels/problem/problem.hpp"

namespace rookery {

struct CallerInputs;

/// Holds what a run has read from files, under the key that names each file. It is saved with the run, which
/// can then be resumed when the files are gone. Data that was derived from a file is held under KEY.NAME.
struct Inputs {
    std::map<std::string, std::shared_ptr<const Matrix>> numbers;
    std::map<std::string, std::string> texts;   ///< It holds source code, libraries' hashes and names.
    const CallerInputs* from_caller = nullptr;  ///< See src/problems/caller_inputs.hpp.

    /// Forgets a file, and all the data that was derived from it.
    void forget(const std::string& key) {
        const auto is_of_key = [&](const auto& held) { return (held.first + ".").starts_with(key + "."); };
        std::erase_if(numbers, is_of_key);
        std::erase_if(texts, is_of_key);
    }
};

}  // namespace rookery
