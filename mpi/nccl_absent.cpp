// This takes the place of nccl_collectives.cpp in a build without CUDA or without MPI.
#include <stdexcept>

#include "mpi/device_collectives.hpp"

namespace rookery::mpi {

std::unique_ptr<Collectives> nccl_collectives(const Communicator& /*ranks*/, void* /*stream*/) {
    throw std::logic_error("this build has no NCCL");
}

}  // namespace rookery::mpi
