#pragma once

namespace rookery {

/// From now on SIGTERM, SIGINT, SIGHUP, SIGUSR1 and SIGUSR2 ask a run to save and stop, and a closed pipe is
/// an error like any other. A second SIGINT ends the process at once. The program calls this; a library's
/// host keeps its signals to itself.
void catch_interruptions();

bool catches_interruptions();

bool interrupted();

/// Whether the signal was SIGTERM, SIGINT or SIGHUP, whose sender expects the process to end soon.
bool told_to_terminate();

}  // namespace rookery
