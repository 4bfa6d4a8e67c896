#include "src/problems/host/command.hpp"

#include <fcntl.h>
#include <fmt/format.h>
#include <fmt/ranges.h>
#include <sys/wait.h>
#include <termios.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <csignal>
#include <thread>

#include "kernels/system/stopwatch.hpp"
#include "src/readers/text.hpp"

namespace rookery {

std::vector<std::string> Command::variables(WorkerNumber worker) const {
    std::vector all{fmt::format("ROOKERY_WORKER={}", worker.number),
                    fmt::format("ROOKERY_WORKERS={}", worker.workers), "ROOKERY_FOLDER=" + folder.string()};
    if (constraints.size() > 0) all.push_back(fmt::format("ROOKERY_CONSTRAINTS={}", constraints.size()));
    if (values > 1) all.push_back(fmt::format("ROOKERY_OBJECTIVES={}", values));
    if (table) all.push_back("ROOKERY_TABLE=" + *table);
    for (const auto& [name, value] : constants)
        all.push_back(fmt::format("ROOKERY_CONSTANT_{}={}", name, value));
    return all;
}

InputError Command::cannot_start(const std::system_error& error) const {
    return InputError(fmt::format("problem.command: cannot start {} in {}: {}", in_quotes(words.front()),
                                  folder.string(), error.code().message()));
}

std::string Command::late_cause() const {
    return fmt::format("it gave no answer within problem.timeout = {} s", timeout.value_or(0));
}

std::string line_of_point(std::span<const double> point) {
    return fmt::format("{}\n", fmt::join(point, " "));
}

std::optional<Answer> Command::parse_answer(std::string_view line) const {
    line = trimmed(line);
    if (line.find('\n') != std::string_view::npos) return std::nullopt;
    std::vector<double> numbers;
    while (!line.empty()) {
        const std::string_view word = line.substr(0, line.find_first_of(" \t"));
        if (numbers.empty() && word == "failed") return Answer{Answer::Kind::failed};
        const auto number = parse_number(word);
        if (!number) return std::nullopt;
        numbers.push_back(*number);
        line = trimmed(line.substr(word.size()));
    }
    if (values == 1 && constraints.size() == 0 && numbers.size() == 2)
        return Answer{Answer::Kind::given, numbers[0], numbers[1]};
    if (numbers.size() != values + constraints.is_equality.size()) return std::nullopt;
    return Answer::of(std::span(numbers).first(values), 0, std::span(numbers).subspan(values), constraints);
}

std::size_t Command::most_answer_bytes() const {
    constexpr std::size_t spare_bytes = 4096;
    constexpr std::size_t bytes_of_a_number = 64;
    return spare_bytes + bytes_of_a_number * (values - 1 + constraints.is_equality.size());
}

std::string how_it_ended(int status) {
    return WIFSIGNALED(status) ? fmt::format("it was killed by signal {}", WTERMSIG(status))
                               : fmt::format("it exited with status {}", WEXITSTATUS(status));
}

std::string Command::not_an_answer(std::string_view text) const {
    const std::string expected = values == 1 && constraints.size() == 0 ? ": value [violation]"
                                 : constraints.size() == 0
                                     ? fmt::format(" one number for each of the {} objectives", values)
                                     : fmt::format(" {} numbers: {}, each inequality, and each equality",
                                                   values + constraints.is_equality.size(),
                                                   values == 1 ? "the value" : "each objective");
    return "it answered " + in_quotes(trimmed(text)) + ", not" + expected;
}

std::string with_stderr(const std::string& cause, std::string_view errors) {
    if (trimmed(errors).empty()) return cause + ". It wrote nothing to stderr";
    return fmt::format("{}. Its stderr ends:\n{}", cause, trimmed(errors));
}

void await_cancellation(int status, const std::atomic<bool>& cancelled) {
    constexpr double most_seconds = 0.5;
    constexpr std::array stop_signals{SIGTERM, SIGINT, SIGHUP, SIGUSR1, SIGUSR2};
    if (!WIFSIGNALED(status) || std::ranges::count(stop_signals, WTERMSIG(status)) == 0) return;
    for (const Stopwatch waited; !cancelled && waited.seconds() < most_seconds;)
        std::this_thread::sleep_for(std::chrono::milliseconds(10));
}

Channel open_terminal() {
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

}  // namespace rookery
