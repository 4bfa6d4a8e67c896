#include "kernels/system/process.hpp"

#include <fcntl.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <cerrno>
#include <csignal>
#include <system_error>

namespace rookery {
namespace {

/// Returns our environment without the MPI launcher's variables. They would make a child that uses MPI take
/// itself for one of our ranks.
std::vector<char*> child_environment(const std::vector<std::string>& variables) {
    std::vector<char*> kept;
    kept.reserve(variables.size());
    for (const std::string& variable : variables) kept.push_back(const_cast<char*>(variable.c_str()));
    for (char** entry = environ; *entry != nullptr; ++entry) {
        const std::string_view text = *entry;
        const bool is_from_launcher =
            (text.starts_with("OMPI_") && !text.starts_with("OMPI_ALLOW_")) || text.starts_with("PMI");
        const bool is_replaced = std::ranges::any_of(variables, [&](std::string_view variable) {
            return text.starts_with(variable.substr(0, variable.find('=') + 1));
        });
        if (!is_from_launcher && !is_replaced) kept.push_back(*entry);
    }
    kept.push_back(nullptr);
    return kept;
}

}  // namespace

Descriptor::Descriptor(int number) : number_(number) {
    if (number < 0) throw std::system_error(errno, std::generic_category());
}

Descriptor& Descriptor::operator=(Descriptor&& other) noexcept {
    std::swap(number_, other.number_);
    return *this;
}

Descriptor::~Descriptor() {
    if (number_ >= 0) close(number_);
}

Channel Channel::from_child() {
    std::array ends{-1, -1};
    if (pipe2(ends.data(), O_CLOEXEC) != 0) throw std::system_error(errno, std::generic_category());
    return {Descriptor(ends[0]), Descriptor(ends[1])};
}

Process::Process(const std::vector<std::string>& words, const std::filesystem::path& folder,
                 const Streams& streams, const std::vector<std::string>& variables) {
    std::vector<char*> arguments;
    arguments.reserve(words.size() + 1);
    for (const std::string& word : words) arguments.push_back(const_cast<char*>(word.c_str()));
    arguments.push_back(nullptr);

    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    // The first terminal that a session opens becomes its own, and stays so once the descriptor is replaced.
    if (!streams.terminal.empty()) {
        posix_spawn_file_actions_addopen(&actions, STDOUT_FILENO, streams.terminal.c_str(), O_RDWR, 0);
    }
    posix_spawn_file_actions_adddup2(&actions, streams.in, STDIN_FILENO);
    posix_spawn_file_actions_adddup2(&actions, streams.out, STDOUT_FILENO);
    posix_spawn_file_actions_adddup2(&actions, streams.error, STDERR_FILENO);
    if (!folder.empty()) posix_spawn_file_actions_addchdir_np(&actions, folder.c_str());
    posix_spawnattr_t attributes;
    posix_spawnattr_init(&attributes);
    // Slurm may send its warning signals to the whole tree of processes, whatever their sessions.
    sigset_t blocked;
    sigemptyset(&blocked);
    for (const int signal : {SIGUSR1, SIGUSR2}) sigaddset(&blocked, signal);
    posix_spawnattr_setsigmask(&attributes, &blocked);
    posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETSID | POSIX_SPAWN_SETSIGMASK);
    const int failure = posix_spawnp(&id_, arguments[0], &actions, &attributes, arguments.data(),
                                     child_environment(variables).data());
    posix_spawnattr_destroy(&attributes);
    posix_spawn_file_actions_destroy(&actions);
    if (failure != 0) throw std::system_error(failure, std::generic_category());
}

Process::~Process() {
    if (id_ < 0) return;
    kill(id_, SIGKILL);
    wait();
}

bool Process::has_ended() const {
    siginfo_t ended{};
    return id_ < 0 || waitid(P_PID, static_cast<id_t>(id_), &ended, WEXITED | WNOHANG | WNOWAIT) != 0 ||
           ended.si_pid != 0;
}

int Process::wait() {
    if (id_ < 0) return status_;
    // The child's id cannot be reused until it is reaped, so the group that is killed here is certainly its
    // own.
    siginfo_t ended{};
    while (waitid(P_PID, static_cast<id_t>(id_), &ended, WEXITED | WNOWAIT) != 0 && errno == EINTR) continue;
    kill(-id_, SIGKILL);
    waitpid(std::exchange(id_, -1), &status_, 0);
    return status_;
}

ProcessResult run_to_end(const std::vector<std::string>& words, const std::filesystem::path& folder) {
    const Descriptor nothing(open("/dev/null", O_RDONLY | O_CLOEXEC));
    Channel channel = Channel::from_child();
    Process process(words, folder, {nothing.get(), channel.theirs.get(), channel.theirs.get()});
    channel.theirs = {};
    std::string output;
    std::array<char, 4096> piece{};
    while (const ssize_t count = read(channel.ours.get(), piece.data(), piece.size())) {
        // A program that embeds us may have signal handlers that interrupt a read, as Python's do.
        if (count < 0 && errno == EINTR) continue;
        if (count < 0) break;
        output.append(piece.data(), static_cast<std::size_t>(count));
    }
    return {process.wait() == 0, output};
}

}  // namespace rookery
