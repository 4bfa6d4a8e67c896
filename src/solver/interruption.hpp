#pragma once

namespace rookery {

/// From now on SIGTERM, SIGINT, SIGUSR1 and SIGUSR2 ask a run to save and stop. A second SIGINT ends the
/// process at once. The program calls this; a library's host keeps its signals to itself.
void catch_interruptions();

bool interrupted();

}  // namespace rookery
