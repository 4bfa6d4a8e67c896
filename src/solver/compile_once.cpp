#include "src/solver/compile_once.hpp"

#include <fmt/format.h>

#include "kernels/cpu/processor.hpp"
#include "kernels/system/code_cache.hpp"

namespace rookery {
namespace {

/// An empty name ends the list.
void send_entries(CacheEntries& entries, const mpi::Communicator& ranks) {
    for (auto& [name, code] : entries) {
        std::string copy = name;
        ranks.broadcast(copy);
        ranks.broadcast(code);
    }
    std::string end;
    ranks.broadcast(end);
}

void receive_entries(const mpi::Communicator& ranks, CacheEntries& entries) {
    std::string name;
    for (ranks.broadcast(name); !name.empty(); ranks.broadcast(name)) ranks.broadcast(entries[name]);
}

}  // namespace

void compile_once(const mpi::Communicator& ranks, const Hardware& hardware, const std::function<void()>& work,
                  const std::string& variant) {
    if (ranks.size() == 1) return work();
    const std::string kind =
        fmt::format("{} {} {}", hardware.gpu.architecture, cpu::name_of(hardware.simd), variant);
    ranks.check_all_ranks();
    const std::vector<std::string> kinds = ranks.allgather(kind);
    const auto alike = ranks.split(static_cast<int>(std::ranges::find(kinds, kind) - kinds.begin()));
    CacheEntries entries = alike->is_root() ? entries_used_by(work) : CacheEntries{};
    ranks.check_all_ranks();
    if (alike->is_root()) return send_entries(entries, *alike);
    receive_entries(*alike, entries);
    for (const auto& [name, code] : entries) add_to_cache(name, code);
    work();
}

}  // namespace rookery
