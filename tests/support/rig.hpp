// Runs the solver in this process, and shows its state.
#pragma once

#include <gmock/gmock.h>

#include <filesystem>
#include <map>
#include <string>
#include <vector>

#include "src/config/config.hpp"

namespace rookery::test {

/// From KEY=VALUE words with spaces between them, after a file in configs/ if wanted.
Entries entries_of(const std::string& settings);
Config config_of(const std::string& settings);

/// Every dataset that a finished run would save, but the times, flattened and widened to double.
using Datasets = std::map<std::string, std::vector<double>>;
Datasets run_to_end(const std::string& settings);

/// Names the first number that differs.
testing::AssertionResult same_numbers(const Datasets& a, const Datasets& b);

/// A hash of every dataset's name and numbers.
std::string digest_of(const Datasets& datasets);

double value_at(const std::string& settings, const std::vector<double>& point);

bool has_gpu();

/// The message of the InputError that `action` throws.
std::string complaint(const std::function<void()>& action);

/// A new folder, which is removed again.
class Scratch {
  public:
    Scratch();
    Scratch(const Scratch&) = delete;
    Scratch& operator=(const Scratch&) = delete;
    ~Scratch();

    const std::filesystem::path& path() const { return path_; }
    std::filesystem::path write(const std::string& name, const std::string& bytes) const;

  private:
    std::filesystem::path path_;
};

}  // namespace rookery::test
