#include "src/solver/engine.hpp"

#include "kernels/cuda/backend.hpp"

namespace rookery {

Engine::Engine(const Config& config, const Hardware& hardware, mpi::Grid grid, int rank)
    : hardware_(hardware),
      grid_(grid),
      setup_(setup_for(config, grid, rank)),
      backend_(hardware.make_backend()) {
    backend_->use_slice_link(*across_slices_);
    islands_ = config.algorithm->make(*backend_, setup_);
}

void Engine::start(const Crew& crew) {
    backend_->commit();
    crew.confirm();
    if (hardware_.kind == BackendKind::cuda) {
        static_cast<cuda::Backend&>(*backend_).watch([this] {
            across_groups_->check_health();
            across_slices_->check_health();
        });
    }
    const int rank = crew.ranks().rank();
    if (grid_.groups > 1) {
        across_groups_->connect(crew.ranks().split(rank % grid_.group_size()), hardware_, *backend_);
        warm_up(*across_groups_, setup_.mail_for_each_island);
    }
    if (setup_.sliced) {
        slices_ = crew.ranks().split(grid_.place_of(rank).group);
        across_slices_->connect(slices_, hardware_, *backend_);
        if (setup_.time_stages) across_slices_->wait_around_collectives(*backend_);
        warm_up(*across_slices_, true);
    }
    crew.confirm();
}

// NCCL's peers connect at first use, which belongs to set-up and not to the solver's time.
void Engine::warm_up(Link& link, bool rotates) const {
    std::byte* scratch = islands_->parcels({Archipelago::first_mail, 1}).first;
    link.merge_bits(scratch, pack_bytes);
    for (const int step : {+1, -1}) {
        if (rotates) link.rotate(scratch, scratch + pack_bytes, pack_bytes, step);
    }
    backend_->wait();
    link.traffic = {};
}

Traffic Engine::traffic() const {
    const Traffic& groups = across_groups_->traffic;
    const Traffic& slices = across_slices_->traffic;
    return {groups.collectives + slices.collectives, groups.bytes + slices.bytes};
}

mpi::Grid choose_grid(const Config& config, const Hardware& hardware, int ranks) {
    const std::vector<mpi::Grid> grids = possible_grids(config, ranks);
    for (const mpi::Grid grid : grids) {
        if (grids.size() > 1 && Engine(config, hardware, grid, 0).memory_bytes() <= hardware.memory_bytes)
            return grid;
    }
    return grids.front();
}

}  // namespace rookery
