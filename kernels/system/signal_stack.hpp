#pragma once

namespace rookery {

/// Gives this thread a stack for signal handlers, unless it has one. Every thread that calls a user's
/// objective needs it, since a handler cannot report an overflow from the stack that has overflowed.
void ensure_signal_stack();

}  // namespace rookery
