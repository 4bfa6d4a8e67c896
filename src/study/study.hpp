// A study: a base configuration, its variations and a list of seeds. docs/studies.md describes the file.
#pragma once

#include "src/config/entries.hpp"

namespace rookery {

/// One case at one point of the grid. It is run with each seed.
struct Variation {
    std::string name;                 ///< Of its case; empty if there are none.
    std::vector<std::string> values;  ///< Of the study's keys.
    Entries entries;
    std::optional<std::size_t> baseline = {};  ///< The variation that its speed is compared with.
};

struct Study {
    std::vector<std::string> keys;  ///< Those that the cases set, and then those of the grid.
    std::vector<Variation> variations;
    std::vector<Word64> seeds;
    std::filesystem::path output;
    std::filesystem::path files;  ///< A folder for each run's HDF5 file; empty for none.
    std::optional<double> job_seconds;
    std::vector<std::filesystem::path> own_files;  ///< Its TOML, and its base.

    std::filesystem::path summary_output() const {
        return std::filesystem::path(output).replace_extension(".summary.csv");
    }

    /// Runs are numbered through the seeds of each variation.
    std::size_t runs() const { return variations.size() * seeds.size(); }
    const Variation& variation_of(std::size_t run) const { return variations[run / seeds.size()]; }
    Word64 seed_of(std::size_t run) const { return seeds[run % seeds.size()]; }
};

/// The keys under [study].
const std::vector<Key>& study_keys();

/// An override wins over the base, the cases and the grid. Throws InputError for a fault in the study's form,
/// a key that does not exist, or values that suit no variation. Any other fault is left to the run that has
/// it.
Study read_study(const std::filesystem::path& file, const std::vector<std::string>& overrides);

}  // namespace rookery
