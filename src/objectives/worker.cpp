// A program that reads a point on each line, and answers with a line: value [violation].
#include <fcntl.h>
#include <fmt/format.h>
#include <fmt/ranges.h>
#include <poll.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <termios.h>
#include <unistd.h>

#include <array>
#include <cstring>
#include <thread>

#include "kernels/core/error.hpp"
#include "kernels/cpu/process.hpp"
#include "src/objectives/point_scorer.hpp"
#include "src/readers/text.hpp"
#include "src/solver/stopwatch.hpp"

namespace rookery {
namespace {

using cpu::Channel;
using cpu::Descriptor;

constexpr std::size_t kept_bytes = 4096;
constexpr int poll_milliseconds = 50;
constexpr double seconds_to_tidy_up = 0.5;

/// A socket, since writing to a pipe whose reader has died would raise SIGPIPE.
Channel channel_to_child() {
    std::array ends{-1, -1};
    socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends.data());
    return {Descriptor(ends[0]), Descriptor(ends[1])};
}

/// A terminal where there is one to be had: programs flush each line to it unasked.
Channel channel_for_answers() {
    const int master = posix_openpt(O_RDWR | O_NOCTTY | O_CLOEXEC);
    if (master < 0) return Channel::from_child();
    Descriptor ours(master);
    std::array<char, 64> name{};
    const bool ready =
        grantpt(master) == 0 && unlockpt(master) == 0 && ptsname_r(master, name.data(), name.size()) == 0;
    const int slave = ready ? open(name.data(), O_RDWR | O_NOCTTY | O_CLOEXEC) : -1;
    if (slave < 0) return Channel::from_child();
    termios raw{};
    tcgetattr(slave, &raw);
    cfmakeraw(&raw);
    tcsetattr(slave, TCSANOW, &raw);
    return {std::move(ours), Descriptor(slave)};
}

std::string terminal_name(const Descriptor& stream) {
    std::array<char, 64> name{};
    return ttyname_r(stream.get(), name.data(), name.size()) == 0 ? name.data() : "";
}

/// Appends what has arrived, and drops the stream at its end.
void take(Descriptor& stream, std::string& text) {
    std::array<char, kept_bytes> piece{};
    pollfd ready{stream.get(), POLLIN, 0};
    if (poll(&ready, 1, 0) <= 0) return;
    const ssize_t count = read(stream.get(), piece.data(), piece.size());
    if (count <= 0) stream = {};
    if (count > 0) text.append(piece.data(), static_cast<std::size_t>(count));
}

std::optional<Answer> parse_answer(std::string_view line) {
    line = trimmed(line);
    const std::size_t gap = std::min(line.find_first_of(" \t"), line.size());
    const auto value = parse_number(line.substr(0, gap));
    const auto violation = gap == line.size() ? 0.0 : parse_number(trimmed(line.substr(gap)));
    if (!value || !violation || line.find('\n') != std::string_view::npos) return std::nullopt;
    return Answer{Answer::Kind::given, *value, *violation};
}

class Worker final : public PointScorer {
  public:
    Worker(HostRules rules, Index dimensions)
        : rules_(std::move(rules)), dimensions_(static_cast<std::size_t>(dimensions)) {
        try {
            start();
        } catch (const std::system_error& error) {
            throw InputError(fmt::format("problem.command: cannot start {} in {}: {}",
                                         in_quotes(rules_.command.front()), rules_.folder,
                                         error.code().message()));
        }
    }

    /// The end of its input asks it to finish.
    ~Worker() override {
        questions_ = {};
        for (const Stopwatch waited;
             process_ && !process_->has_ended() && waited.seconds() < seconds_to_tidy_up;) {
            std::this_thread::sleep_for(std::chrono::milliseconds(1));
        }
    }

    void score(const double* points, std::span<Answer> answers, const std::atomic<bool>& cancelled) override {
        for (Answer& answer : answers) {
            if (cancelled) return;
            try {
                if (!process_) start();
                answer = ask(fmt::format("{}\n", fmt::join(std::span(points, dimensions_), " ")), cancelled);
            } catch (const std::system_error& error) {
                answer = give_up("it could not be started again: " + error.code().message());
            }
            points += dimensions_;
        }
    }

    std::string trouble() const override { return trouble_; }

  private:
    void start() {
        Channel in = channel_to_child();
        Channel out = channel_for_answers();
        Channel error = Channel::from_child();
        process_.emplace(rules_.command, rules_.folder,
                         cpu::Process::Streams{in.theirs.get(), out.theirs.get(), error.theirs.get(),
                                               terminal_name(out.theirs)});
        questions_ = std::move(in.ours);
        answers_ = std::move(out.ours);
        errors_ = std::move(error.ours);
        said_.clear();
    }

    Answer ask(std::string question, const std::atomic<bool>& cancelled) {
        std::string reply;
        take(answers_, reply);
        if (!trimmed(reply).empty()) return give_up("it wrote " + in_quotes(reply) + " to stdout unasked");
        for (const Stopwatch waited; !cancelled;) {
            const ssize_t sent =
                send(questions_.get(), question.data(), question.size(), MSG_NOSIGNAL | MSG_DONTWAIT);
            if (sent > 0) question.erase(0, static_cast<std::size_t>(sent));
            const bool sends_more = !question.empty() && (sent > 0 || errno == EAGAIN);
            std::array streams{pollfd{answers_.get(), POLLIN, 0}, pollfd{errors_.get(), POLLIN, 0},
                               pollfd{sends_more ? questions_.get() : -1, POLLOUT, 0}};
            const bool ended = process_->has_ended();
            poll(streams.data(), streams.size(), ended ? 0 : poll_milliseconds);
            take(answers_, reply);
            listen();

            if (!trimmed(reply).empty() && (reply.ends_with('\n') || ended || reply.size() > kept_bytes)) {
                const auto answer = parse_answer(reply);
                return answer
                           ? *answer
                           : give_up("it answered " + in_quotes(trimmed(reply)) + ", not: value [violation]");
            }
            if (ended) return give_up(how_it_ended());
            if (rules_.timeout && waited.seconds() > *rules_.timeout) {
                return give_up(
                    fmt::format("it gave no answer within problem.timeout = {} s", *rules_.timeout));
            }
        }
        give_up("it had given no answer when the run stopped");
        return {};
    }

    void listen() {
        take(errors_, said_);
        if (said_.size() > kept_bytes) said_.erase(0, said_.size() - kept_bytes);
    }

    std::string how_it_ended() {
        const int status = process_->wait();
        return WIFSIGNALED(status) ? fmt::format("it was killed by signal {}", WTERMSIG(status))
                                   : fmt::format("it exited with status {}", WEXITSTATUS(status));
    }

    /// Ends the worker. The next point starts another.
    Answer give_up(const std::string& cause) {
        process_.reset();
        constexpr int pieces_in_a_full_pipe = 16;
        for (int k = 0; k < pieces_in_a_full_pipe; ++k) listen();
        trouble_ = cause + (trimmed(said_).empty() ? ", and wrote nothing to stderr"
                                                   : fmt::format(". Its stderr ends:\n{}", trimmed(said_)));
        return {Answer::Kind::failed};
    }

    HostRules rules_;
    std::size_t dimensions_;
    std::optional<cpu::Process> process_;
    Descriptor questions_;
    Descriptor answers_;
    Descriptor errors_;
    std::string said_;
    std::string trouble_;
};

}  // namespace

std::unique_ptr<PointScorer> start_worker(const HostRules& rules, Index dimensions) {
    return std::make_unique<Worker>(rules, dimensions);
}

}  // namespace rookery
