#include "src/store/copy_memory.hpp"

#include <sys/mman.h>
#include <unistd.h>

namespace rookery {

CopyMemory::~CopyMemory() {
    stop_touching();
    release();
}

bool CopyMemory::reserve(Index bytes, const mpi::Communicator& ranks) {
    stop_touching();
    const auto wanted = static_cast<std::size_t>(bytes);
    if (wanted != size_) release();
    if (wanted != size_ && bytes <= most_bytes_) {
        void* pages = mmap(nullptr, wanted, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
        if (pages != MAP_FAILED) {
            first_ = static_cast<std::byte*>(pages);
            size_ = wanted;
            // These are only hints. If a user's objective forked, the next copy would duplicate every page.
            madvise(pages, wanted, MADV_HUGEPAGE);
            madvise(pages, wanted, MADV_DONTFORK);
        }
    }
    const bool all_have_room = !ranks.any(wanted != size_);
    if (!all_have_room) release();
    return all_have_room;
}

void CopyMemory::start_touching(const Backend& backend) {
    if (toucher_.joinable() || is_touched_ || size_ == 0) return;
    toucher_ = std::jthread([this, &backend](const std::stop_token& stop) {
        const auto page = static_cast<std::size_t>(sysconf(_SC_PAGESIZE));
        for (std::size_t at = 0; at < size_ && !stop.stop_requested(); at += page) first_[at] = std::byte{};
        is_touched_ = !stop.stop_requested();
        if (is_touched_) pin_ = backend.pin({first_, size_});
    });
}

void CopyMemory::release() {
    pin_.reset();
    is_touched_ = false;
    if (size_ > 0) munmap(first_, size_);
    first_ = nullptr;
    size_ = 0;
}

}  // namespace rookery
