#include "mpi/binding.hpp"

#include <algorithm>
#include <cstdlib>

namespace rookery::mpi {

int ranks_on_gpu(const Communicator& node, const std::string& name) {
    return static_cast<int>(std::ranges::count(node.allgather(name), name));
}

bool nccl_sees_shared_gpu(const Communicator& world, const Communicator& node, const std::string& bus_id) {
    const char* host = std::getenv("NCCL_HOSTID");  // It overrides the host that NCCL believes it is on.
    const int sharers = ranks_on_gpu(node, bus_id + (host == nullptr ? "" : host));
    return std::ranges::max(world.allgather(sharers)) > 1;
}

int fair_cores(const Communicator& node, const std::vector<int>& allowed) {
    std::string mask(static_cast<std::size_t>(std::ranges::max(allowed)) + 1, '0');
    for (const int core : allowed) mask[static_cast<std::size_t>(core)] = '1';
    const std::vector<std::string> masks = node.allgather(mask);

    double share = 0;
    for (const int core : allowed) {
        const auto place = static_cast<std::size_t>(core);
        const auto users = std::ranges::count_if(
            masks, [=](const std::string& other) { return place < other.size() && other[place] == '1'; });
        share += 1.0 / static_cast<double>(users);
    }
    return std::max(1, static_cast<int>(share + 1e-6));
}

}  // namespace rookery::mpi
