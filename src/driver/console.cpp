#include "src/driver/console.hpp"

#include <fmt/format.h>
#include <sys/ioctl.h>
#include <unistd.h>

#include <algorithm>
#include <cstdio>

#include "src/driver/caller.hpp"

namespace rookery {
namespace {

constexpr double bar_period = 0.2;
constexpr double first_line_after = 2;
constexpr double longest_silence = 60;
constexpr std::size_t bar_width = 20;

/// A closed stderr must not end a run.
void say(const std::string& text) { std::fputs(text.c_str(), stderr); }

std::size_t terminal_width() {
    winsize size{};
    return ioctl(STDERR_FILENO, TIOCGWINSZ, &size) == 0 && size.ws_col > 0 ? size.ws_col : 80;
}

}  // namespace

Console::Console(bool is_root, bool quiet, Caller* caller)
    : caller_(caller),
      is_root_(is_root),
      is_verbose_(is_root && !quiet),
      terminal_(isatty(STDERR_FILENO) != 0),
      next_progress_(terminal_ || caller != nullptr ? bar_period : first_line_after) {}

void Console::note(const std::string& text) const {
    if (!is_verbose_) return;
    if (caller_ != nullptr) return caller_->note(text);
    clear_bar();
    say(text + "\n");
}

void Console::warn(const std::string& text) const {
    if (!is_root_) return static_cast<void>(kept_warnings_ += (kept_warnings_.empty() ? "" : ". ") + text);
    if (caller_ != nullptr) return caller_->warn(text);
    clear_bar();
    say("rookery: warning: " + text + "\n");
}

void Console::progress(double seconds, double fraction, const std::string& text) const {
    fraction = std::clamp(fraction, 0.0, 1.0);
    if (caller_ != nullptr) {
        next_progress_ = seconds + bar_period;
        return caller_->show_progress(fraction, text);
    }
    // A run with no budget spends none of it, and 0 % would make it look stuck.
    const std::string line = fraction > 0 ? fmt::format("{:3.0f}%  {}", 100 * fraction, text) : text;
    if (!terminal_) {
        next_progress_ = seconds + std::clamp(seconds / 2, first_line_after, longest_silence);
        return say(line + "\n");
    }
    next_progress_ = seconds + bar_period;
    const std::string done(static_cast<std::size_t>(fraction * bar_width), '#');
    say("\r" + fmt::format("[{:.<{}}] {}", done, bar_width, line).substr(0, terminal_width() - 1) + "\033[K");
    bar_shown_ = true;
}

void Console::clear_bar() const {
    if (bar_shown_) say("\r\033[K");
    bar_shown_ = false;
}

}  // namespace rookery
