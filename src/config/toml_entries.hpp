// Converts toml++'s nodes to entries, for the readers of configurations and of studies.
#pragma once

#include <toml++/toml.h>

#include <functional>

#include "src/config/entries.hpp"

namespace rookery {

/// Describes the TOML file that nodes come from.
struct TomlSource {
    std::string name;  ///< Error messages use this name.
    std::filesystem::path folder;

    /// These throw InputError, which names the line.
    toml::table parse(const std::string& text) const;
    Entry entry_of(const std::string& key, const toml::node& node) const;

    std::string origin_of(const toml::node& node) const;
    Entries entries_of(const toml::table& table) const;
};

/// Calls visit(key, node) on every node that is not a table. The key is the node's whole dotted name.
void each_leaf(const toml::table& table,
               const std::function<void(const std::string&, const toml::node&)>& visit,
               const std::string& prefix = "");

}  // namespace rookery
