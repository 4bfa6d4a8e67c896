// Runs the solver in this process, and shows its state.
#pragma once

#include <gmock/gmock.h>

#include <filesystem>
#include <map>
#include <string>
#include <vector>

#include "kernels/system/temporary_folder.hpp"
#include "src/config/config.hpp"

namespace rookery::test {

std::filesystem::path source_folder();

/// Parses KEY=VALUE words with spaces between them. The path of a TOML file may come first. Paths under
/// configs/ and tests/ are those of the source folder.
Entries entries_of(const std::string& settings);
Config config_of(const std::string& settings);

/// Holds every dataset that a finished run would save, except the times. Each is flattened and widened to
/// double.
using Datasets = std::map<std::string, std::vector<double>>;
Datasets run_to_end(const std::string& settings);

/// On failure, it names the first number that differs.
testing::AssertionResult same_numbers(const Datasets& a, const Datasets& b);

/// Returns a hash of every dataset's name and numbers.
std::string digest_of(const Datasets& datasets);

double value_at(const std::string& settings, const std::vector<double>& point);

bool has_gpu();

/// Returns the message of the InputError that `action` throws.
std::string complaint(const std::function<void()>& action);

/// Creates a temporary folder, which the destructor removes.
class Scratch {
  public:
    const std::filesystem::path& path() const { return path_; }
    std::filesystem::path write(const std::string& name, const std::string& bytes) const;

  private:
    TemporaryFolder folder_;
    std::filesystem::path path_ = folder_.path();
};

}  // namespace rookery::test
