#include "src/driver/interruption.hpp"

#include <atomic>
#include <csignal>
#include <initializer_list>

namespace rookery {
namespace {

std::atomic<bool> catching{false};
std::atomic<bool> signalled{false};
std::atomic<bool> terminating{false};

void handle(int signal, void (*handler)(int)) {
    struct sigaction action {};
    action.sa_handler = handler;
    action.sa_flags = SA_RESTART | (signal == SIGINT ? static_cast<int>(SA_RESETHAND) : 0);
    sigaction(signal, &action, nullptr);
}

bool is_ignored(int signal) {
    struct sigaction present {};
    return sigaction(signal, nullptr, &present) == 0 && present.sa_handler == SIG_IGN;
}

}  // namespace

void catch_interruptions() {
    catching = true;
    const auto terminate = [](int) { signalled = terminating = true; };
    for (const int signal : {SIGUSR1, SIGUSR2}) handle(signal, [](int) { signalled = true; });
    for (const int signal : {SIGTERM, SIGINT}) handle(signal, terminate);
    if (!is_ignored(SIGHUP)) handle(SIGHUP, terminate);  // Under nohup the run goes on.
    // With these handlers, a write to a closed pipe or past a size limit simply fails. SIG_IGN would do that
    // too, but workers would inherit it.
    for (const int signal : {SIGPIPE, SIGXFSZ}) handle(signal, [](int) {});
}

bool catches_interruptions() { return catching; }

bool interrupted() { return signalled; }

bool told_to_terminate() { return terminating; }

}  // namespace rookery
