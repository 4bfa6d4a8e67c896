// Other programs, started with no shell. posix_spawn is used since fork aborts MPI jobs on some fabrics.
#pragma once

#include <filesystem>
#include <string>
#include <utility>
#include <vector>

namespace rookery {

/// Owns a file descriptor.
class Descriptor {
  public:
    Descriptor() = default;

    /// Throws std::system_error, from errno, if it is negative.
    explicit Descriptor(int number);
    Descriptor(Descriptor&& other) noexcept : number_(std::exchange(other.number_, -1)) {}
    Descriptor& operator=(Descriptor&& other) noexcept;
    ~Descriptor();

    int get() const { return number_; }

  private:
    int number_ = -1;
};

/// Two joined descriptors, one for each process.
struct Channel {
    Descriptor ours;
    Descriptor theirs;

    static Channel from_child();
};

/// A child in a session of its own, which ends with this object at the latest.
class Process {
  public:
    struct Streams {
        int in;
        int out;
        int error;
        /// If `out` is a terminal, its path. It then hangs up on the child when we die, however we die.
        std::string terminal = {};
    };

    /// An empty folder means the current one. Throws std::system_error if the program cannot be started.
    Process(const std::vector<std::string>& words, const std::filesystem::path& folder,
            const Streams& streams);
    Process(const Process&) = delete;
    Process& operator=(const Process&) = delete;
    ~Process();

    /// Whether it has ended. What it started may still run.
    bool has_ended() const;

    /// Waits for it, ends what it started, and returns its status as waitpid gives it.
    int wait();

  private:
    int id_ = -1;
};

struct ProcessResult {
    bool succeeded;
    std::string output;  ///< stdout and stderr together.
};

ProcessResult run_to_end(const std::vector<std::string>& words, const std::filesystem::path& folder);

}  // namespace rookery
