#include "src/solver/rank_resources.hpp"

#include "kernels/cuda/backend.hpp"
#include "src/solver/migrant_exchange.hpp"

namespace rookery {

RankResources::RankResources(const Config& config, const Hardware& hardware, mpi::Grid grid, int rank)
    : hardware_(hardware),
      grid_(grid),
      setup_(setup_for(config, grid, rank)),
      backend_(hardware.make_backend()) {
    backend_->use_slice_collectives(*across_slices_);
    islands_ = config.algorithm->make(*backend_, setup_);
}

void RankResources::start(const RunContext& context) {
    backend_->commit();
    context.check_all_ranks();
    if (hardware_.kind == BackendKind::cuda) {
        static_cast<cuda::Backend&>(*backend_).watch([this] {
            across_groups_->check_health();
            across_slices_->check_health();
        });
    }
    const int rank = context.ranks().rank();
    if (grid_.groups > 1) {
        across_groups_->connect(context.ranks().split(rank % grid_.group_size()), hardware_, *backend_);
        MigrantExchange(*this).warm_up();
        across_groups_->traffic = {};
    }
    if (setup_.sliced) {
        slices_ = context.ranks().split(grid_.place_of(rank).group);
        across_slices_->connect(slices_, hardware_, *backend_);
        if (setup_.time_stages) across_slices_->wait_around_collectives(*backend_);
        for (const auto& call : across_slices_->warm_up_calls) call();
        backend_->wait();
        across_slices_->traffic = {};
    }
    context.check_all_ranks();
}

Traffic RankResources::traffic() const {
    const Traffic& groups = across_groups_->traffic;
    const Traffic& slices = across_slices_->traffic;
    return {groups.collectives + slices.collectives, groups.bytes + slices.bytes};
}

mpi::Grid choose_grid(const Config& config, const Hardware& hardware, int ranks) {
    const std::vector<mpi::Grid> grids = possible_grids(config, ranks);
    for (const mpi::Grid grid : grids) {
        if (grids.size() > 1 &&
            RankResources(config, hardware, grid, 0).memory_bytes() <= hardware.memory_bytes)
            return grid;
    }
    return grids.front();
}

}  // namespace rookery
