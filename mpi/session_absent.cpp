// This takes the place of session.cpp in a build without MPI.
#include "mpi/launcher.hpp"
#include "mpi/session.hpp"

namespace rookery::mpi {

Session::Session(int& /*argc*/, char**& /*argv*/) {
    if (launched_tasks() > 1)
        launch_fault_ = "the launcher started several tasks, but this Rookery was built with ROOKERY_MPI=OFF";
}

Session::~Session() = default;

}  // namespace rookery::mpi
