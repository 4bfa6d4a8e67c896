#include "src/driver/crash_report.hpp"

#include <fmt/format.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <atomic>
#include <csignal>

#include "kernels/system/signal_stack.hpp"

namespace rookery {
namespace {

// A signal handler may not allocate, so its message is prepared in advance.
std::array<char, 1024> crash_line;
std::atomic<std::size_t> crash_line_length = 0;
std::atomic<bool> reports_crashes = false;

void report_crash(int signal) {
    [[maybe_unused]] const auto written =
        write(STDERR_FILENO, crash_line.data(), crash_line_length.exchange(0));
    raise(signal);
}

}  // namespace

void report_crashes() {
    reports_crashes = true;
    for (const int signal : {SIGSEGV, SIGBUS, SIGFPE, SIGILL, SIGABRT}) {
        struct sigaction action {};
        action.sa_handler = report_crash;
        action.sa_flags = SA_ONSTACK | static_cast<int>(SA_RESETHAND);
        sigaction(signal, &action, nullptr);
    }
}

void blame_crashes_on(const std::string& objective) {
    if (!reports_crashes) return;
    crash_line_length = 0;
    if (objective.empty()) return;
    ensure_signal_stack();
    const auto line = fmt::format_to_n(
        crash_line.data(), crash_line.size(),
        "rookery: error: {:.500} has crashed. It may index out of range, divide an integer by 0, abort, or "
        "overflow its stack with large local arrays or deep recursion (`ulimit -s` and OMP_STACKSIZE raise "
        "that limit)\n",
        objective);
    // The size is that of the whole text, even if it did not fit.
    crash_line_length = std::min(line.size, crash_line.size());
}

}  // namespace rookery
