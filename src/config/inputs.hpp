// What a run has read from files, by the key that names each. It is saved with the run, which can then be
// resumed when the files are gone.
#pragma once

#include <map>
#include <memory>

#include "kernels/islands/parameters.hpp"
#include "kernels/objective/problem.hpp"

namespace rookery {

struct Inputs {
    std::map<std::string, std::shared_ptr<const Matrix>> numbers;
    std::map<std::string, std::string> texts;  ///< An objective's source, or a library's hash.

    void forget(const std::string& key) {
        numbers.erase(key);
        texts.erase(key);
    }
};

/// Each key's value as text. A file stands as a hash of what was read from it, so that it may be moved.
std::map<std::string, std::string> fingerprints(const Parameters& parameters, const Inputs& inputs);

}  // namespace rookery
