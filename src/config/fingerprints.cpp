#include "src/config/fingerprints.hpp"

#include <fmt/format.h>

#include "kernels/system/digest.hpp"
#include "src/config/entries.hpp"
#include "src/problems/table_keys.hpp"

namespace rookery {
namespace {

/// Leaves out the #line marks, since they hold the file's path.
std::string hash_of_text(std::string_view text) {
    Digest digest;
    while (!text.empty()) {
        const std::string_view line = text.substr(0, std::min(text.find('\n'), text.size() - 1) + 1);
        if (!line.starts_with("#line ")) digest.add(line);
        text.remove_prefix(line.size());
    }
    return digest.hex();
}

std::string hash_of(const Matrix& matrix) {
    const std::string_view bytes(reinterpret_cast<const char*>(matrix.cells.data()),
                                 matrix.cells.size() * sizeof(double));
    return Digest().add(std::to_string(matrix.columns)).add(bytes).hex();
}

}  // namespace

std::vector<std::filesystem::path> files_named(const Value& value, const std::filesystem::path& folder) {
    std::vector<std::filesystem::path> files;
    if (const auto* path = std::get_if<std::string>(&value); path != nullptr && path->starts_with('/'))
        files = {*path};
    if (const auto* words = std::get_if<std::vector<std::string>>(&value);
        words != nullptr && !folder.empty()) {
        for (const std::string& word : *words) files.push_back(folder / word);
    }
    std::error_code absent;
    std::erase_if(files, [&](const auto& file) { return !std::filesystem::is_regular_file(file, absent); });
    return files;
}

std::map<std::string, std::string> fingerprints(const Parameters& parameters, const Inputs& inputs) {
    std::map<std::string, std::string> prints;
    for (const auto& [key, value] : parameters.all()) prints[key] = to_toml(value);
    const auto content = [](const std::string& hash) { return fmt::format("content {:.16}", hash); };
    for (const auto& [key, matrix] : inputs.numbers) prints[key] = content(hash_of(*matrix));
    for (const auto& [key, text] : inputs.texts) prints[key] = content(hash_of_text(text));
    prints.erase(column_names_key);  // The names do not affect a run, and older files lack them.
    return prints;
}

}  // namespace rookery
