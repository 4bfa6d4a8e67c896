// A study has a base configuration, its variations and a list of seeds. docs/studies.md describes the file.
#pragma once

#include "src/config/entries.hpp"

namespace rookery {

/// A variation is one case with one combination of the swept values. It is run with each seed.
struct Variation {
    std::string name;                 ///< It is the case's name, or empty if the study has no cases.
    std::vector<std::string> values;  ///< There is one for each of Study::keys.
    Entries entries;
    std::string algorithm = {};                ///< It is empty unless algorithm.name is given.
    bool has_targets = false;                  ///< It says whether the problem is a bbob function.
    std::optional<std::size_t> baseline = {};  ///< Its speed is compared with this variation's.

    /// Returns the value of a key that is among the entries, as its type. Throws KeyError if it is invalid.
    Value typed_value(const std::string& key) const;
};

struct Study {
    std::vector<std::string> keys;  ///< The keys that the cases set come first, and then the swept keys.
    std::vector<Variation> variations;
    std::vector<Word64> seeds;
    std::filesystem::path output;
    std::filesystem::path files;  ///< It is the folder for the runs' HDF5 files, or empty if none are kept.
    std::optional<double> job_seconds;
    std::vector<std::filesystem::path> own_files;  ///< These are the study's TOML file and its base.

    std::filesystem::path summary_output() const {
        return std::filesystem::path(output).replace_extension(".summary.csv");
    }

    /// Runs are numbered variation by variation, and by seed within a variation.
    std::size_t runs() const { return variations.size() * seeds.size(); }
    const Variation& variation_of(std::size_t run) const { return variations[run / seeds.size()]; }
    Word64 seed_of(std::size_t run) const { return seeds[run % seeds.size()]; }
};

/// Returns the keys under [study].
const std::vector<Key>& study_keys();

/// An override wins over the base, the cases and the sweep. Throws InputError if the study is malformed, a
/// key does not exist, or no variation has valid values. Any other fault is reported by the run that has it.
Study read_study(const std::filesystem::path& file, const std::vector<std::string>& overrides);

}  // namespace rookery
