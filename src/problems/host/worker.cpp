#include "src/problems/host/worker.hpp"

#include <fmt/format.h>
#include <linux/sockios.h>
#include <poll.h>
#include <sys/ioctl.h>
#include <sys/socket.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <cstring>

#include "kernels/system/stopwatch.hpp"
#include "src/readers/text.hpp"

namespace rookery {
namespace {

constexpr std::size_t kept_bytes = 4096;
constexpr int poll_milliseconds = 50;
constexpr double seconds_to_exit = 0.5;
constexpr double most_seconds_to_finish = 10;

/// It is a socket, since writing to a pipe whose reader has died would raise SIGPIPE.
Channel channel_to_child() {
    std::array ends{-1, -1};
    socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends.data());
    return {Descriptor(ends[0]), Descriptor(ends[1])};
}

/// A child's stdout or stderr. It stays open past its end, since closing a terminal would hang up on a child
/// that is still exiting, and hide its status.
class ChildOutput {
  public:
    ChildOutput() = default;
    explicit ChildOutput(Descriptor stream) : stream_(std::move(stream)), is_open_(true) {}

    pollfd readable() const { return {is_open_ ? stream_.get() : -1, POLLIN, 0}; }

    /// Appends some of what has arrived, and returns whether there was any.
    bool take(std::string& text) {
        pollfd ready = readable();
        if (poll(&ready, 1, 0) <= 0) return false;
        std::array<char, kept_bytes> piece{};
        const ssize_t count = read(stream_.get(), piece.data(), piece.size());
        is_open_ = count > 0;
        if (is_open_) text.append(piece.data(), static_cast<std::size_t>(count));
        return is_open_;
    }

  private:
    Descriptor stream_;
    bool is_open_ = false;
};

class WorkerScorer final : public PointScorer {
  public:
    WorkerScorer(const Command& command, Index dimensions, WorkerNumber worker)
        : command_(command),
          variables_(command.variables(worker)),
          dimensions_(static_cast<std::size_t>(dimensions)) {
        try {
            start();
        } catch (const std::system_error& error) {
            throw command.cannot_start(error);
        }
    }

    ~WorkerScorer() override { close_input_and_wait(seconds_to_exit); }

    void score(const double* points, std::span<Answer> answers, const std::atomic<bool>& cancelled) override {
        for (Answer& answer : answers) {
            if (cancelled) return;
            try {
                if (!process_) start();
                answer = score_point(line_of_point({points, dimensions_}), cancelled);
            } catch (const std::system_error& error) {
                answer = fail_point("it could not be started again: " + error.code().message());
            }
            last_answer_ = &answer;
            points += dimensions_;
        }
    }

    std::string trouble() const override { return trouble_; }

    void finish() override {
        if (!process_) return;
        close_input_and_wait(seconds_for_a_late_answer());
        if (!has_answered_ && !trouble_.empty() && process_->has_ended())
            trouble_ = how_it_ended(process_->wait()) + " after " + trouble_;
        end_process();
    }

  private:
    void start() {
        Channel in = channel_to_child();
        Channel out = open_terminal();  // Programs flush each line that they write to a terminal.
        Channel error = Channel::from_child();
        process_.emplace(command_.words, command_.folder,
                         Process::Streams{in.theirs.get(), out.theirs.get(), error.theirs.get(),
                                          terminal_name(out.theirs)},
                         variables_);
        stdin_ = std::move(in.ours);
        stdout_ = ChildOutput(std::move(out.ours));
        stderr_ = ChildOutput(std::move(error.ours));
        stderr_tail_.clear();
        reply_.clear();
        unanswered_ = 0;
        answered_ = 0;
    }

    Answer score_point(std::string request, const std::atomic<bool>& cancelled) {
        read_output(0);
        if (!trimmed(reply_).empty())
            return refuse_reply("it wrote " + in_quotes(reply_) + " to stdout unasked");
        ++unanswered_;
        for (const Stopwatch waited; !cancelled;) {
            const ssize_t sent =
                send(stdin_.get(), request.data(), request.size(), MSG_NOSIGNAL | MSG_DONTWAIT);
            if (sent > 0) request.erase(0, static_cast<std::size_t>(sent));
            const bool sends_more = !request.empty() && (sent > 0 || errno == EAGAIN);
            const bool ended = process_->has_ended();
            read_output(ended ? 0 : poll_milliseconds, sends_more);
            slowest_seconds_ = std::max(slowest_seconds_, waited.seconds());

            const bool is_whole =
                reply_.ends_with('\n') || ended || reply_.size() > command_.most_answer_bytes();
            if (is_whole && !trimmed(reply_).empty()) return take_reply();
            if (ended) return answer_for_an_ended_process(request.empty(), cancelled);
            if (command_.timeout && waited.seconds() > *command_.timeout)
                return fail_point(command_.late_cause());
        }
        // A worker that has not read this point may still be busy with the last one.
        if (answered_ > 0 && unread_bytes() > 0 && last_answer_ != nullptr) *last_answer_ = {};
        fail_point("it had given no answer when the run stopped");
        return {};
    }

    Answer take_reply() {
        const auto answer = command_.parse_answer(reply_);
        if (!answer) return refuse_reply(command_.not_an_answer(reply_));
        if (answer->kind == Answer::Kind::failed) note_trouble("it answered " + in_quotes(trimmed(reply_)));
        has_answered_ |= answer->kind == Answer::Kind::given;
        reply_.clear();
        --unanswered_;
        ++answered_;
        return *answer;
    }

    /// After stray output, the answers that are still to come show whether an earlier one was stray too.
    Answer refuse_reply(const std::string& cause) {
        if (answered_ > 0) close_input_and_wait(seconds_for_a_late_answer());
        return fail_point(cause);
    }

    Answer answer_for_an_ended_process(bool request_was_sent, const std::atomic<bool>& cancelled) {
        const int status = process_->wait();
        await_cancellation(status, cancelled);
        std::string cause = how_it_ended(status);
        if (status != 0 && answered_ > 0 && (!request_was_sent || left_input_unread())) {
            cause += " before it read its next point (so its last answer may have been a stray number)";
            if (last_answer_ != nullptr) *last_answer_ = cancelled ? Answer{} : Answer{Answer::Kind::failed};
        }
        const Answer failure = fail_point(cause);
        return cancelled ? Answer{} : failure;
    }

    /// Waits for output, or for room in the worker's input, and takes what there is.
    void read_output(int milliseconds, bool sends_more = false) {
        std::array streams{stdout_.readable(), stderr_.readable(),
                           pollfd{sends_more ? stdin_.get() : -1, POLLOUT, 0}};
        if (poll(streams.data(), streams.size(), milliseconds) <= 0) return;
        constexpr int pieces_in_a_full_pipe = 16;
        for (int k = 0; k < pieces_in_a_full_pipe && stdout_.take(reply_);) ++k;
        for (int k = 0; k < pieces_in_a_full_pipe && stderr_.take(stderr_tail_);) ++k;
        if (stderr_tail_.size() > kept_bytes) stderr_tail_.erase(0, stderr_tail_.size() - kept_bytes);
    }

    /// A socket reports a reset if its other end was closed with bytes unread.
    bool left_input_unread() const {
        int error = 0;
        socklen_t size = sizeof(error);
        getsockopt(stdin_.get(), SOL_SOCKET, SO_ERROR, &error, &size);
        return error == ECONNRESET;
    }

    int unread_bytes() const {
        int bytes = 0;
        ioctl(stdin_.get(), SIOCOUTQ, &bytes);
        return bytes;
    }

    /// A worker that is out of step is still scoring an earlier point.
    double seconds_for_a_late_answer() const {
        return std::clamp(2 * slowest_seconds_, seconds_to_exit, most_seconds_to_finish);
    }

    /// The end of its input tells the worker to exit.
    void close_input_and_wait(double seconds) {
        stdin_ = {};
        constexpr std::size_t most_bytes = 1 << 20;
        for (const Stopwatch waited;
             process_ && !process_->has_ended() && waited.seconds() < seconds && reply_.size() < most_bytes;)
            read_output(1);
    }

    /// Answers are matched to points by their order alone. So one too many means that some point has been
    /// given a number that is not its value, and nothing tells which.
    void end_process() {
        process_.reset();
        read_output(0);
        const auto is_answer = [&](const std::string& line) {
            return command_.parse_answer(line).has_value();
        };
        const Index surplus =
            std::ranges::count_if(split_lines(std::exchange(reply_, "")), is_answer) - unanswered_;
        if (surplus <= 0) return;
        throw OutOfStep(fmt::format(
            "problem.command is out of step: it printed {} lines of numbers for {} points, so its "
            "values cannot be matched to the points. None of them counts, nor does a checkpoint "
            "that holds them. It must print one line for each point, and anything else to stderr",
            answered_ + unanswered_ + surplus, answered_ + unanswered_));
    }

    void note_trouble(const std::string& cause) {
        read_output(0);
        trouble_ = with_stderr(cause, stderr_tail_);
        stderr_tail_.clear();
    }

    /// Ends the worker, and fails the current point. The next point starts another worker.
    Answer fail_point(const std::string& cause) {
        end_process();
        note_trouble(cause);
        return {Answer::Kind::failed};
    }

    Command command_;
    std::vector<std::string> variables_;
    std::size_t dimensions_;
    Descriptor stdin_;
    ChildOutput stdout_;
    ChildOutput stderr_;
    std::optional<Process> process_;
    std::string reply_;  ///< What the process has printed since its last answer.
    std::string stderr_tail_;
    Index answered_ = 0;
    Index unanswered_ = 0;
    double slowest_seconds_ = 0;     ///< The longest wait for an answer, in seconds.
    bool has_answered_ = false;      ///< Whether this process or an earlier one has given a value.
    Answer* last_answer_ = nullptr;  ///< It is null until there has been one.
    std::string trouble_;
};

}  // namespace

std::unique_ptr<PointScorer> start_worker(const Command& command, Index dimensions, WorkerNumber worker) {
    return std::make_unique<WorkerScorer>(command, dimensions, worker);
}

}  // namespace rookery
