#include "kernels/backend/code_cache.hpp"

#include <unistd.h>

#include <cstdlib>
#include <fstream>
#include <optional>
#include <sstream>

#include "kernels/backend/embedded.hpp"

namespace rookery {
namespace {

namespace fs = std::filesystem;

std::optional<std::string> load(const fs::path& entry) {
    std::ifstream file(entry, std::ios::binary);
    std::string checksum;
    if (!std::getline(file, checksum)) return std::nullopt;
    std::ostringstream rest;
    rest << file.rdbuf();
    std::string code = std::move(rest).str();
    if (Digest().add(code).hex() != checksum) return std::nullopt;
    return code;
}

void store(const fs::path& entry, const std::string& code) {
    std::error_code failure;
    fs::create_directories(entry.parent_path(), failure);
    std::string temporary = entry.string() + ".XXXXXX";
    const int descriptor = mkstemp(temporary.data());
    if (descriptor < 0) return;
    close(descriptor);
    std::ofstream file(temporary, std::ios::binary);
    file << Digest().add(code).hex() << '\n' << code;
    file.close();
    if (file) fs::rename(temporary, entry, failure);
    if (!file || failure) fs::remove(temporary, failure);
}

fs::path from_environment(const char* name) {
    const char* value = std::getenv(name);
    return value == nullptr ? "" : value;
}

}  // namespace

fs::path cache_folder() {
    if (auto own = from_environment("ROOKERY_CACHE_DIR"); !own.empty()) return own;
    if (auto shared = from_environment("XDG_CACHE_HOME"); !shared.empty()) return shared / "rookery";
    if (auto home = from_environment("HOME"); !home.empty()) return home / ".cache" / "rookery";
    return {};
}

Digest digest_of_headers() {
    static const Digest digest = [] {
        Digest all;
        for (const EmbeddedFile& file : embedded_files()) all.add(file.name).add(file.text);
        return all;
    }();
    return digest;
}

std::string cached(const Digest& key, const std::function<std::string()>& compile) {
    const fs::path folder = cache_folder();
    if (folder.empty()) return compile();
    const fs::path entry = folder / key.hex();
    if (auto code = load(entry)) return *std::move(code);
    std::string code = compile();
    store(entry, code);
    return code;
}

}  // namespace rookery
