// A run's claim on its output path. The file there is always whole: the old one or the new one.
#pragma once

#include <filesystem>

namespace rookery {

/// For messages: what names the file, and what lets a command use one that exists.
struct OutputRole {
    const char* setting = "output.file =";
    const char* ways_on = "--resume to go on from it or --overwrite to replace it";
};

class OutputFile {
  public:
    /// An empty path asks for a new name in the current folder. Throws InputError, with nothing harmed, if
    /// the path cannot be written, is in use by another run, or exists and may not be replaced.
    OutputFile(const std::filesystem::path& path, bool may_replace, OutputRole role = {});
    OutputFile(const OutputFile&) = delete;
    OutputFile& operator=(const OutputFile&) = delete;
    ~OutputFile();

    /// The constructor's checks, as far as they can be made without touching anything.
    static void check(const std::filesystem::path& path, bool may_replace, OutputRole role = {});

    const std::filesystem::path& path() const { return path_; }

    /// Where the next version is to be written. The name is fixed, so killed runs leave one such file at
    /// most.
    std::filesystem::path draft() const { return beside(".tmp"); }

    /// Flushes the draft to disk and renames it. If a file that may not be replaced has appeared meanwhile,
    /// path() changes to a free name.
    void publish();

    void discard_draft() const;

  private:
    std::filesystem::path beside(const char* suffix) const;
    void claim(const std::filesystem::path& path);
    void claim_free_name(const std::filesystem::path& wanted);
    bool lock();
    void unlock();

    std::filesystem::path path_;
    OutputRole role_;
    bool may_replace_;
    int lock_ = -1;
};

}  // namespace rookery
