#include "rookery/rookery.hpp"

#include "src/driver/run.hpp"

namespace rookery {

Result run(const Request& request, MPI_Comm communicator) {
    const RunContext context(communicator, request.quiet);
    return context.run_collectively([&] { return solve(request, context); });
}

std::string version() { return ROOKERY_VERSION; }

}  // namespace rookery
