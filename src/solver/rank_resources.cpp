#include "src/solver/rank_resources.hpp"

#include "kernels/cuda/backend.hpp"
#include "kernels/descent/polish.hpp"
#include "kernels/system/wording.hpp"
#include "src/solver/compile_once.hpp"
#include "src/solver/migrant_exchange.hpp"

namespace rookery {

RankResources::RankResources(const Specification& specification, const Hardware& hardware, mpi::Grid grid,
                             int rank)
    : hardware_(hardware),
      grid_(grid),
      place_(grid.place_of(rank)),
      setup_(setup_for(specification, grid, rank)),
      backend_(hardware.make_backend()) {
    backend_->use_slice_collectives(*within_group_);
    islands_ = specification.is_mix()
                   ? make_mixed_islands(*backend_, setup_, shares_of_groups(specification, setup_),
                                        descent::make_islands)
                   : descent::make_islands(*specification.groups.front().algorithm, *backend_, setup_);
    if (specification.islands.lag == 0) return;
    migrant_queue_ = std::make_unique<MigrantQueue>(*backend_, *islands_, setup_, specification.islands.lag);
    contender_row_.emplace(*backend_, islands_->migrant_rows({0, 1}).row_bytes);
}

void RankResources::start(const mpi::Communicator& ranks) {
    // Kernels are compiled for the sizes of a rank's share.
    const std::string shape =
        fmt::format("{} {} {}", setup_.islands.count, setup_.coordinates.first, memory_bytes());
    compile_once(
        ranks, hardware_, [this] { backend_->prepare(); }, shape);
    backend_->commit();
    ranks.check_all_ranks();
    if (hardware_.kind == BackendKind::cuda) {
        static_cast<cuda::Backend&>(*backend_).watch([this] {
            across_rank_groups_->check_health();
            within_group_->check_health();
        });
    }
    if (grid_.rank_groups > 1) {
        across_rank_groups_->connect(ranks.split(ranks.rank() % grid_.group_size()), hardware_, *backend_);
        MigrantExchange(*this).warm_up();
        across_rank_groups_->traffic = {};
        if (migrant_queue_) migrant_queue_->connect(ranks.split(ranks.rank() % grid_.group_size()));
    }
    if (setup_.sliced) slices_ = ranks.split(place_.rank_group);
    if (setup_.sliced || setup_.replicas > 1) {
        within_group_->connect(ranks.split(place_.rank_group), hardware_, *backend_);
        if (setup_.time_stages) within_group_->wait_around_collectives(*backend_);
        for (const auto& call : within_group_->warm_up_calls) call();
        backend_->wait();
        within_group_->traffic = {};
    }
    ranks.check_all_ranks();
}

Traffic RankResources::traffic() const {
    const Traffic& groups = across_rank_groups_->traffic;
    const Traffic& within = within_group_->traffic;
    const Traffic queued = migrant_queue_ ? migrant_queue_->traffic() : Traffic{};
    return {groups.collectives + within.collectives + queued.collectives,
            groups.bytes + within.bytes + queued.bytes};
}

mpi::Grid choose_grid(const Specification& specification, const Hardware& hardware, int ranks) {
    const std::vector<mpi::Grid> grids = possible_grids(specification, ranks);
    if (grids.size() == 1) return grids.front();
    for (const mpi::Grid grid : grids) {
        if (RankResources(specification, hardware, grid, 0).memory_bytes() <= hardware.memory_bytes)
            return grid;
    }
    return grids.front();
}

std::optional<std::string> memory_shortage(const Specification& specification, const Hardware& hardware,
                                           mpi::Grid grid, Index bytes) {
    if (bytes <= hardware.memory_bytes) return std::nullopt;
    const Algorithm& algorithm = *specification.groups.front().algorithm;
    const bool may_halve =
        specification.compute.precision == Precision::double_ && algorithm.only_for.empty();
    const bool may_spread = grid.replicas == 1;
    return fmt::format(
        "the run needs {} bytes ({}) of {} memory on a rank, which has {} {}; lower {}{}{}", bytes,
        readable_bytes(bytes),
        hardware.kind == BackendKind::cpu    ? "host"
        : hardware.kind == BackendKind::cuda ? "GPU"
                                             : "device",
        readable_bytes(hardware.memory_bytes),
        hardware.memory_bytes == specification.compute.memory ? "under compute.memory" : "free",
        specification.is_mix() ? "the counts in islands.mix, the populations or problem.dimensions"
                               : algorithm.size_keys,
        !may_halve   ? ""
        : may_spread ? ", set compute.precision=single"
                     : ", or set compute.precision=single",
        may_spread ? ", or use more ranks" : "");
}

}  // namespace rookery
