// This is Rookery as a library. It does what `rookery run` does, on a communicator of yours.
#pragma once

#ifndef ROOKERY_WITHOUT_MPI
#include <mpi.h>
#endif

#include "rookery/types.hpp"

namespace rookery {

#ifndef ROOKERY_WITHOUT_MPI
/// Every rank of `communicator` calls this with the same request, and gets the same result. The caller starts
/// and ends MPI, with MPI_THREAD_FUNNELED or higher. Without a communicator, MPI is never called. If only the
/// last write of the file fails, the result is still returned, with Status::failure.
Result run(const Request& request, MPI_Comm communicator = MPI_COMM_NULL);
#else
/// A library that was built with ROOKERY_MPI=OFF runs in this process alone.
Result run(const Request& request);
#endif

std::string version();

}  // namespace rookery
