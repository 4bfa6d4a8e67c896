#pragma once

#include <fmt/format.h>

#include "src/solver/specification.hpp"
#include "src/store/inputs.hpp"

namespace rookery {

/// What the loading of a problem reads and fills in.
struct LoadContext {
    Parameters& parameters;  ///< Loading adds the defaults that shape the result.
    Inputs& inputs;          ///< A file is read only if these do not hold it already.
    Problem& problem;
    ComputeRules& compute;
    std::vector<std::string>& warnings;
    StopCheck check_stop;  ///< Long stretches of loading call it often.

    /// Returns what is held for the key, or else what read(path) gives, which is then held. Any complaint
    /// about the file names the key.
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
