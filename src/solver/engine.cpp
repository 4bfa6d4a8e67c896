#include "src/solver/engine.hpp"

#include "kernels/cuda/backend.hpp"

namespace rookery {

Engine::Engine(const Config& config, const Hardware& hardware, mpi::Grid grid, int rank)
    : hardware_(hardware),
      grid_(grid),
      setup_(setup_for(config, grid, rank)),
      backend_(hardware.make_backend()),
      islands_(config.algorithm->make(*backend_, setup_)) {}

void Engine::start(const Crew& crew) {
    backend_->commit();
    crew.confirm();
    across_groups_ = connect(crew.ranks().split(crew.ranks().rank() % grid_.group_size()));
    if (hardware_.kind == BackendKind::cuda) {
        static_cast<cuda::Backend&>(*backend_).watch([this] { across_groups_->check_health(); });
    }
    // NCCL's peers connect at first use, which belongs to set-up and not to the solver's time.
    const Strided mail = islands_->parcels({Archipelago::first_mail, 1});
    across_groups_->merge_bits(mail.first, static_cast<std::size_t>(mail.row_bytes));
    if (setup_.mail_for_each_island) {
        across_groups_->rotate(mail.first, mail.first + mail.pitch, static_cast<std::size_t>(mail.row_bytes),
                               1);
    }
    backend_->wait();
    crew.confirm();
}

std::unique_ptr<mpi::Collectives> Engine::connect(const mpi::Ranks& ranks) const {
    if (hardware_.kind == BackendKind::cpu) return mpi::host_collectives(ranks);
    if (ranks.size() > 1 && !hardware_.gpus_are_shared) {
        return mpi::nccl_collectives(ranks, static_cast<cuda::Backend&>(*backend_).stream());
    }
    return mpi::staged_collectives(ranks, [this](const std::byte* from, std::byte* to, std::size_t bytes) {
        backend_->copy(from, to, static_cast<Index>(bytes));
        backend_->wait();
    });
}

}  // namespace rookery
