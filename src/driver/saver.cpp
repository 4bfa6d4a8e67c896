#include "src/driver/saver.hpp"

#include <fmt/format.h>

#include "kernels/cpu/processor.hpp"

namespace rookery {

Index Saver::most_copy_bytes() const {
    const Hardware& hardware = solver_.resources().hardware();
    Index spare = cpu::available_memory() / context_.ranks_on_node();
    if (hardware.kind == BackendKind::cpu)
        spare = least(spare, hardware.memory_bytes - solver_.memory_bytes());
    // The other half is left for the objective, the file system's cache, and the undoing of an iteration.
    return spare / 2;
}

void Saver::prepare() {
    if (!memory_) reserve_memory();
    memory_->start_touching(solver_.resources().backend());
}

void Saver::reserve_memory() {
    const Stopwatch pause;
    memory_.emplace(most_copy_bytes());
    if (!memory_->reserve(bytes_to_copy(solver_.snapshot(true)), context_.ranks())) {
        context_.console().note(
            "save      the solver waits for each save, since host memory cannot hold a copy");
    }
    paused_seconds_ += std::ranges::max(context_.ranks().allgather(pause.seconds()));
}

void Saver::start(const RunRecord& record, const Stopwatch& pause, bool may_overlap) {
    ROOKERY_ASSERT(!is_under_way());
    iteration_ = record.result.iterations;
    age_ = pause;
    writer_.emplace(record, context_.ranks(), output_, may_overlap && memory_ ? &*memory_ : nullptr);
    own_pause_seconds_ = pause.seconds();
    if (!writer_->is_in_background()) finish();
}

void Saver::poll() {
    if (!writer_) return;
    const Stopwatch pause;
    const bool has_ended = writer_->poll();
    own_pause_seconds_ += pause.seconds();
    if (has_ended) finish();
}

void Saver::finish() {
    if (!writer_) return;
    const Stopwatch pause;
    const mpi::Communicator& ranks = context_.ranks();
    const std::optional<std::string> failure = writer_->finish();
    const bool was_in_background = writer_->is_in_background();
    writer_.reset();
    const double paused = std::ranges::max(ranks.allgather(own_pause_seconds_ + pause.seconds()));
    paused_seconds_ += paused;
    if (failure) {
        written_.reset();
        return context_.console().warn(*failure + "; any earlier file stays as it was");
    }
    ranks.broadcast(written_.emplace(output_ != nullptr ? output_->path().string() : ""));
    if (!was_in_background) return;
    context_.console().note(
        fmt::format("save      iteration {} took {:.3f} s, and paused the solver for {:.3f} s", iteration_,
                    age_.seconds(), paused));
}

}  // namespace rookery
