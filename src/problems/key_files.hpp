#pragma once

#include <fmt/format.h>

#include "kernels/core/error.hpp"
#include "src/config/config.hpp"

namespace rookery {

/// What is held for the key; failing that, what read(path) gives, which is then held. Any complaint about the
/// file names the key.
template <class Held, class Read>
const Held& from_file(const Config& config, const std::string& key, std::map<std::string, Held>& held,
                      Read read) {
    try {
        if (!held.contains(key)) held.emplace(key, read(config.parameters.text(key)));
        return held.at(key);
    } catch (const InputError& error) {
        throw KeyError(key, fmt::format("{}: {}", key, error.what()));
    }
}

/// The same for numbers, which read(path) returns as a Matrix.
template <class Read>
std::shared_ptr<const Matrix> numbers_from_file(Config& config, const std::string& key, Read read) {
    return from_file(config, key, config.inputs.numbers,
                     [&](const std::string& path) { return std::make_shared<const Matrix>(read(path)); });
}

}  // namespace rookery
