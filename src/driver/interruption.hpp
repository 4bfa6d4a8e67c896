#pragma once

namespace rookery {

/// After this call, SIGTERM, SIGINT, SIGHUP, SIGUSR1 and SIGUSR2 ask a run to save and stop, and a closed
/// pipe is an ordinary error. A second SIGINT ends the process at once. Only the program calls this. The
/// library leaves its caller's signal handlers alone.
void catch_interruptions();

bool catches_interruptions();

bool interrupted();

/// Returns whether the signal was SIGTERM, SIGINT or SIGHUP, whose sender expects the process to end soon.
bool told_to_terminate();

}  // namespace rookery
