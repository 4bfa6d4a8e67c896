// Starts other programs without a shell. It uses posix_spawn, because fork aborts MPI jobs on some networks.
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

    /// Throws std::system_error with the current errno if `number` is negative.
    explicit Descriptor(int number);
    Descriptor(Descriptor&& other) noexcept : number_(std::exchange(other.number_, -1)) {}
    Descriptor& operator=(Descriptor&& other) noexcept;
    ~Descriptor();

    int get() const { return number_; }

  private:
    int number_ = -1;
};

/// The two ends of a connection, one for this process and one for the child.
struct Channel {
    Descriptor ours;
    Descriptor theirs;

    static Channel from_child();
};

/// A child process in its own session. It is killed if it still runs when this object is destroyed.
class Process {
  public:
    struct Streams {
        int in;
        int out;
        int error;
        /// The path of a terminal that controls the child, if any. The child then gets a hang-up when this
        /// process dies, whatever the cause.
        std::string terminal = {};
    };

    /// An empty folder means the current one. Each of the `variables` is NAME=VALUE, and is set in the
    /// child's environment. Throws std::system_error if the program cannot be started.
    Process(const std::vector<std::string>& words, const std::filesystem::path& folder,
            const Streams& streams, const std::vector<std::string>& variables = {});
    Process(const Process&) = delete;
    Process& operator=(const Process&) = delete;
    ~Process();

    /// Returns whether the child has ended. Processes that it started may still be running.
    bool has_ended() const;

    /// Waits for the child, kills the processes that it started, and returns its status as waitpid gives it.
    /// A later call only returns that status again.
    int wait();

  private:
    int id_ = -1;  ///< It is negative once the child has been reaped.
    int status_ = 0;
};

struct ProcessResult {
    bool succeeded;
    std::string output;  ///< The text of stdout and stderr together.
};

/// Runs a program with no input, and waits for it. Throws std::system_error if it cannot be started.
ProcessResult run_to_end(const std::vector<std::string>& words, const std::filesystem::path& folder);

}  // namespace rookery
