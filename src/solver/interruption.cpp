#include "src/solver/interruption.hpp"

#include <atomic>
#include <csignal>
#include <initializer_list>

namespace rookery {
namespace {

std::atomic<bool> signalled{false};

}  // namespace

void catch_interruptions() {
    for (const int signal : {SIGTERM, SIGINT, SIGUSR1, SIGUSR2}) {
        struct sigaction action {};
        action.sa_handler = [](int) { signalled = true; };
        action.sa_flags = SA_RESTART | (signal == SIGINT ? static_cast<int>(SA_RESETHAND) : 0);
        sigaction(signal, &action, nullptr);
    }
    // A write past a size limit then fails like any other, and the old file stands.
    std::signal(SIGXFSZ, SIG_IGN);
}

bool interrupted() { return signalled; }

}  // namespace rookery
