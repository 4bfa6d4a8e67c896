#include "src/study/run_names.hpp"

#include <fmt/format.h>

#include "kernels/system/digest.hpp"
#include "src/config/fingerprints.hpp"
#include "src/config/keys.hpp"
#include "src/readers/file_digest.hpp"
#include "src/readers/source/objective_source.hpp"

namespace rookery {
namespace {

class Fingerprinter {
  public:
    /// An invalid setting is represented by its error message, since its run fails anyway.
    std::string fingerprint_of(const std::string& name, const Variation& variation) try {
        const Entries& entries = variation.entries;
        const Value value = variation.typed_value(name);
        if (const Key& key = *find_any_key(name); key.is_command()) {
            const std::filesystem::path folder =
                entries.contains(key.folder_key)
                    ? std::get<std::string>(variation.typed_value(key.folder_key))
                    : (entries.at(name).folder / ".").string();
            std::string print = to_toml(value);
            for (const auto& file : files_named(value, folder)) print += content_of(name, file);
            return print;
        }
        const auto files = files_named(value);
        return files.empty() ? to_toml(value) : content_of(name, files.front());
    } catch (const InputError& error) {
        return error.what();
    }

    std::set<std::filesystem::path> files_read;

  private:
    const std::string& content_of(const std::string& name, const std::filesystem::path& path) {
        files_read.insert(path);
        if (!contents_.contains(path)) {
            contents_.emplace(path,
                              name == "problem.source"
                                  ? fingerprints({}, {{}, {{name, read_objective_source(path)}}}).at(name)
                                  : digest_of_file(path));
        }
        return contents_.at(path);
    }

    std::map<std::filesystem::path, std::string> contents_;
};

}  // namespace

RunNames name_runs(const Study& study) {
    Fingerprinter fingerprinter;
    std::vector<std::string> names;
    for (const Variation& variation : study.variations) {
        Digest digest = Digest().add(variation.name);
        for (const std::string& value : variation.values) digest.add(value);
        for (const auto& [key, entry] : variation.entries) {
            const bool is_a_local_place =
                key.starts_with("problem.") && has_flag(key, &Key::may_differ_by_rank);
            const bool shows_in_a_row =
                !key.starts_with("output.") && key != "compute.memory" && !is_a_local_place;
            if (shows_in_a_row) digest.add(key).add(fingerprinter.fingerprint_of(key, variation));
        }
        for (const Word64 seed : study.seeds) names.push_back(fmt::format("r{:.16}-{}", digest.hex(), seed));
    }
    fingerprinter.files_read.insert(study.own_files.begin(), study.own_files.end());
    return {std::move(names), std::move(fingerprinter.files_read)};
}

}  // namespace rookery
