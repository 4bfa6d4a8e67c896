#pragma once

#include <filesystem>
#include <string>
#include <string_view>

namespace rookery {

/// A new folder for a compiler's files, which is removed with all that it holds.
class TemporaryFolder {
  public:
    TemporaryFolder();
    TemporaryFolder(const TemporaryFolder&) = delete;
    TemporaryFolder& operator=(const TemporaryFolder&) = delete;
    ~TemporaryFolder();

    std::filesystem::path path() const { return path_; }

    void write(std::string_view name, std::string_view text) const;
    std::string read(std::string_view name) const;

  private:
    std::string path_;
};

}  // namespace rookery
