#include "src/study/run_names.hpp"

#include <fmt/core.h>

#include "kernels/backend/digest.hpp"
#include "src/config/inputs.hpp"
#include "src/config/keys.hpp"
#include "src/config/typing.hpp"
#include "src/readers/objective_source.hpp"

namespace rookery {
namespace {

class Printer {
  public:
    /// A setting that is at fault stands as its fault, since its run fails anyway.
    std::string print_of(const std::string& name, const Entry& entry) try {
        const Key& key = *find_any_key(name);
        const Value value = typed(key, entry);
        const auto* path = std::get_if<std::string>(&value);
        std::error_code absent;
        const bool names_file =
            path != nullptr && (key.type == KeyType::path || key.type == KeyType::coordinates) &&
            std::filesystem::path(*path).is_absolute() && std::filesystem::is_regular_file(*path, absent);
        if (!names_file) return to_toml(value);
        if (!contents_.contains(*path)) contents_[*path] = content_of(name, *path);
        return contents_.at(*path);
    } catch (const InputError& error) {
        return error.what();
    }

  private:
    static std::string content_of(const std::string& name, const std::string& path) {
        if (name == "problem.source")
            return fingerprints({}, {{}, {{name, read_objective_source(path)}}}).at(name);
        return digest_of_file(path);
    }

    std::map<std::string, std::string> contents_;
};

}  // namespace

std::vector<std::string> run_names(const Study& study) {
    Printer printer;
    std::vector<std::string> names;
    for (const Variation& variation : study.variations) {
        Digest digest = Digest().add(variation.name);
        for (const std::string& value : variation.values) digest.add(value);
        for (const auto& [key, entry] : variation.entries) digest.add(key).add(printer.print_of(key, entry));
        for (const Word64 seed : study.seeds) names.push_back(fmt::format("r{:.16}-{}", digest.hex(), seed));
    }
    return names;
}

}  // namespace rookery
