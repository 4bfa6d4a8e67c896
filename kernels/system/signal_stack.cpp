#include "kernels/system/signal_stack.hpp"

#include <csignal>
#include <vector>

namespace rookery {
namespace {

class SignalStack {
  public:
    SignalStack() {
        stack_t present{};
        if (sigaltstack(nullptr, &present) != 0 || (present.ss_flags & SS_DISABLE) == 0) return;
        memory_.resize(std::size_t{1} << 16);
        const stack_t own{memory_.data(), 0, memory_.size()};
        sigaltstack(&own, nullptr);
    }
    SignalStack(const SignalStack&) = delete;
    SignalStack& operator=(const SignalStack&) = delete;

    ~SignalStack() {
        const stack_t none{nullptr, SS_DISABLE, 0};
        if (!memory_.empty()) sigaltstack(&none, nullptr);
    }

  private:
    std::vector<char> memory_;
};

}  // namespace

void ensure_signal_stack() { thread_local const SignalStack stack; }

}  // namespace rookery
