#pragma once

#include <fmt/format.h>

#include "src/solver/specification.hpp"
#include "src/store/inputs.hpp"

namespace rookery {

/// Holds what is read and filled in while a problem is loaded.
struct LoadContext {
    Parameters& parameters;  ///< Loading adds the defaults that affect the result.
    Inputs& inputs;          ///< A file is read only if these do not hold it already.
    Problem& problem;
    ComputeRules& compute;
    std::vector<std::string>& warnings;
    StopCheck check_stop;  ///< Any slow part of loading calls it often.

    /// Returns what `held` has under the key. If it has nothing, read(path) is called and its result is
    /// stored there. Any error about the file names the key.
    template <class Held, class Read>
    const Held& from_file(const std::string& key, std::map<std::string, Held>& held, Read read) const try {
        if (!held.contains(key)) held.emplace(key, read(parameters.text(key)));
        return held.at(key);
    } catch (const InputError& error) {
        throw KeyError(key, fmt::format("{}: {}", key, error.what()));
    }

    /// Does the same for numbers, which read(path) returns as a Matrix.
    template <class Read>
    std::shared_ptr<const Matrix> numbers_from_file(const std::string& key, Read read) const {
        return from_file(key, inputs.numbers,
                         [&](const std::string& path) { return std::make_shared<const Matrix>(read(path)); });
    }
};

}  // namespace rookery
