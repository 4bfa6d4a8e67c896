#include "kernels/system/code_cache.hpp"

#include <fcntl.h>
#include <sys/file.h>
#include <unistd.h>

#include <cerrno>
#include <cstdlib>
#include <fstream>
#include <memory>
#include <mutex>
#include <optional>
#include <sstream>
#include <thread>
#include <vector>

#include "kernels/system/embedded.hpp"
#include "kernels/system/process.hpp"
#include "kernels/system/stopwatch.hpp"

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

bool store(const fs::path& entry, const std::string& code) {
    std::error_code failure;
    std::string temporary = entry.string() + ".XXXXXX";
    const int descriptor = mkstemp(temporary.data());
    if (descriptor < 0) return false;
    close(descriptor);
    std::ofstream file(temporary, std::ios::binary);
    file << Digest().add(code).hex() << '\n' << code;
    file.close();
    if (file) fs::rename(temporary, entry, failure);
    if (file && !failure) return true;
    fs::remove(temporary, failure);
    return false;
}

/// The first process to want an entry holds its lock while it compiles, and the others wait here. They do not
/// keep the lock, so if the first one fails they all compile at once, and not one after the other.
class CompilationLock {
  public:
    explicit CompilationLock(const fs::path& entry) : path_(entry.string() + ".lock") {
        constexpr double patience_seconds = 60;  // The holder may have been suspended.
        std::error_code failure;
        fs::create_directories(entry.parent_path(), failure);
        const int number = open(path_.c_str(), O_RDWR | O_CREAT | O_CLOEXEC, 0600);
        if (number < 0) return;
        Descriptor file(number);
        if (flock(number, LOCK_EX | LOCK_NB) == 0 || errno != EWOULDBLOCK) {
            held_ = std::move(file);  // Where the file system has no locks, every process compiles.
            return;
        }
        for (const Stopwatch waited;
             flock(number, LOCK_SH | LOCK_NB) != 0 && waited.seconds() < patience_seconds;)
            std::this_thread::sleep_for(std::chrono::milliseconds(10));
    }

    CompilationLock(const CompilationLock&) = delete;
    CompilationLock& operator=(const CompilationLock&) = delete;

    ~CompilationLock() {
        if (held_.get() >= 0) unlink(path_.c_str());
    }

  private:
    std::string path_;
    Descriptor held_;
};

fs::path from_environment(const char* name) {
    const char* value = std::getenv(name);
    return value == nullptr ? "" : value;
}

std::string entry_named(const std::string& name, const std::function<std::string()>& compile) {
    const fs::path folder = cache_folder();
    if (auto code = folder.empty() ? std::nullopt : load(folder / name)) return *std::move(code);

    // Where the folder cannot be written, the runs of a study still share what has been compiled.
    static std::mutex guard;
    static CacheEntries unstored;
    std::unique_lock lock(guard);
    if (const auto held = unstored.find(name); held != unstored.end()) return held->second;
    lock.unlock();  // Other programs may be compiled meanwhile.
    std::optional<CompilationLock> turn;
    if (!folder.empty()) {
        turn.emplace(folder / name);
        if (auto code = load(folder / name)) return *std::move(code);
    }
    std::string code = compile();
    lock.lock();
    if (folder.empty() || !store(folder / name, code)) unstored[name] = code;
    return code;
}

/// The lists that entries_used_by() is filling.
struct Records {
    std::mutex guard;
    std::vector<std::weak_ptr<CacheEntries>> open;
};

Records& records() {
    static Records all;
    return all;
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
    std::string code = entry_named(key.hex(), compile);
    const std::lock_guard lock(records().guard);
    for (const auto& open : records().open) {
        if (const auto record = open.lock()) record->emplace(key.hex(), code);
    }
    return code;
}

CacheEntries entries_used_by(const std::function<void()>& work) {
    const auto record = std::make_shared<CacheEntries>();
    std::unique_lock lock(records().guard);
    std::erase_if(records().open, [](const auto& open) { return open.expired(); });
    records().open.push_back(record);
    lock.unlock();
    work();
    lock.lock();
    return std::move(*record);
}

void add_to_cache(const std::string& name, const std::string& code) {
    entry_named(name, [&] { return code; });
}

}  // namespace rookery
