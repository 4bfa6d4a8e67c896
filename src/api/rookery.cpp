#include "rookery/rookery.hpp"

#include "src/driver/run.hpp"
#ifndef ROOKERY_WITHOUT_MPI
#include "mpi/mpi_communicator.hpp"
#endif

namespace rookery {
namespace {

Result run_on(const mpi::Communicator& ranks, const Request& request) {
    const RunContext context(ranks, request.quiet);
    return context.run_collectively([&] { return solve(request, context); });
}

}  // namespace

#ifndef ROOKERY_WITHOUT_MPI
Result run(const Request& request, MPI_Comm communicator) {
    return run_on(*mpi::duplicate(communicator), request);
}
#else
Result run(const Request& request) { return run_on(mpi::serial_communicator(), request); }
#endif

std::string version() { return ROOKERY_VERSION; }

}  // namespace rookery
