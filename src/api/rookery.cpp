#include "rookery/rookery.hpp"

#include "src/solver/run.hpp"

namespace rookery {

Result run(const Request& request, MPI_Comm communicator) {
    const Crew crew(communicator, request.quiet);
    return crew.together([&] { return solve(request, crew); });
}

std::string version() { return ROOKERY_VERSION; }

}  // namespace rookery
