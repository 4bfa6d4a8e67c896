// The part that all back ends share, which is memory and a set-up in two stages.
//
// First an algorithm *declares* its buffers and kernels, by constructing them. That costs nothing, and gives
// the exact memory of a run. Then the driver *commits*, which allocates, fills and compiles.
#pragma once

#include <cstddef>
#include <deque>
#include <functional>
#include <memory>
#include <span>
#include <vector>

#include "kernels/backend/slice_collectives.hpp"
#include "kernels/core/assert.hpp"

namespace rookery {

enum class BackendKind { cpu, cuda, opencl };

/// Returns the value of compute.backend that chooses this kind.
constexpr const char* name_of(BackendKind kind) {
    return kind == BackendKind::cpu ? "cpu" : kind == BackendKind::cuda ? "cuda" : "opencl";
}

enum class Placement {
    device,
    /// Both kernels and the host can reach it. It suits a few results that the host waits for. Under
    /// OpenCL the host may touch it only between a wait() and the next launch.
    host_visible,
    /// Only the host touches it, as one end of uploads and downloads.
    host,
};

/// Rows of equal length, a fixed distance apart, in a back end's memory.
struct Strided {
    std::byte* first;
    Index pitch;
    Index row_bytes;
    Index rows;

    /// Returns so many neighbouring elements as one row.
    template <class T>
    static Strided of(const T* elements, Index count) {
        const Index bytes = count * Index{sizeof(T)};
        return {reinterpret_cast<std::byte*>(const_cast<T*>(elements)), bytes, bytes, 1};
    }
};

/// The resources that a team step needs from its launcher.
struct TeamNeeds {
    Index scratch_bytes = 0;  ///< The size of each team's scratch memory, which must be a multiple of 16.
    int registers = 128;      ///< The most registers that a GPU thread may use.
    Index cost = 1 << 16;     ///< The work for one item, counted in coordinates moved.
    bool waits = false;  ///< A team may wait for one that has started before it, so none may hold up another.
};

class Backend {
  public:
    /// Writes the first values of a range of a buffer's elements to `out`.
    using Filler = std::function<void(Range elements, std::byte* out)>;
    using Memory = std::unique_ptr<std::byte, void (*)(std::byte*)>;

    Backend() = default;
    Backend(const Backend&) = delete;
    Backend& operator=(const Backend&) = delete;
    virtual ~Backend() = default;

    virtual BackendKind kind() const = 0;

    /// Declares a buffer, which starts as zeros unless it has a filler. commit() sets the pointer.
    const Memory& declare(Index count, Index element_bytes, Placement placement, Filler filler);

    Index declared_bytes() const;

    /// Compiles the declared kernels, unless that has been done. No more may be declared afterwards.
    virtual void prepare() {}

    /// Allocates, fills and compiles all that has been declared. More buffers may be declared and committed
    /// afterwards, but no more kernels.
    void commit();
    bool has_committed() const { return has_committed_; }

    void use_slice_collectives(SliceCollectives& collectives) { slice_collectives_ = &collectives; }
    SliceCollectives& slice_collectives() const {
        ROOKERY_ASSERT(slice_collectives_ != nullptr);
        return *slice_collectives_;
    }

    /// If `test` is set, the CPU calls it from any thread before it scores a candidate, and leaves the
    /// candidate unscored if it returns true. A GPU always finishes the work that it has been given.
    void skip_scoring_when(std::function<bool()> test) { skips_ = std::move(test); }
    bool skips_scoring() const { return skips_ && skips_(); }

    /// Calls task(k) for each k below `count`. The tasks must be independent, since one may begin while
    /// another waits for a batch objective.
    virtual void side_by_side(Index count, const std::function<void(Index)>& task) const {
        for (Index k = 0; k < count; ++k) task(k);
    }

    /// Work runs in the order in which it is queued. Only download() and wait() wait for it to finish.
    virtual void upload(const void* from, const Strided& to) = 0;
    virtual void download(const Strided& from, void* to) = 0;
    virtual void copy(const std::byte* from, std::byte* to, Index bytes) = 0;
    virtual void zero(std::byte* at, Index bytes) = 0;
    virtual void wait() = 0;

    /// Downloads so many elements, and so waits.
    template <class T>
    std::vector<T> read(const T* first, Index count) {
        std::vector<T> values(static_cast<std::size_t>(count));
        download(Strided::of(first, count), values.data());
        return values;
    }

    template <class T>
    void write(const std::vector<T>& values, T* first) {
        upload(values.data(), Strided::of(first, std::ssize(values)));
    }

    /// Makes downloads into this host memory faster, where the back end can, for as long as the result is
    /// kept. Any thread may call it.
    virtual std::shared_ptr<void> pin(std::span<std::byte> /*memory*/) const { return nullptr; }

    /// See ProfilerRange.
    virtual void push_range(const char* /*name*/) {}
    virtual void pop_range() {}

  protected:
    virtual Memory allocate(Index bytes, Placement placement) = 0;

  private:
    struct Declared {
        Index bytes;
        Index element_bytes;
        Placement placement;
        Filler filler;
        Memory memory{nullptr, nullptr};
    };

    void fill(const Declared& buffer);

    SliceCollectives* slice_collectives_ = nullptr;
    std::function<bool()> skips_;
    bool has_committed_ = false;
    std::deque<Declared> declared_;  // A deque keeps references valid as it grows.
};

/// While this object lives, the work that is queued shows under a name in a profiler, such as Nsight Systems.
class ProfilerRange {
  public:
    ProfilerRange(Backend& backend, const char* name) : backend_(backend) { backend.push_range(name); }
    ProfilerRange(const ProfilerRange&) = delete;
    ProfilerRange& operator=(const ProfilerRange&) = delete;
    ~ProfilerRange() { backend_.pop_range(); }

  private:
    Backend& backend_;
};

/// A typed handle on memory that the back end owns.
template <class T>
class Buffer {
  public:
    Buffer(Backend& backend, Index count, Placement placement = Placement::device)
        : memory_(&backend.declare(count, element_bytes, placement, nullptr)), count_(count) {}

    /// Element i starts as first_value(i).
    Buffer(Backend& backend, Index count, std::function<T(Index)> first_value)
        : memory_(&backend.declare(count, element_bytes, Placement::device,
                                   [first_value = std::move(first_value)](Range elements, std::byte* out) {
                                       for (Index i = 0; i < elements.count; ++i)
                                           reinterpret_cast<T*>(out)[i] = first_value(elements.first + i);
                                   })),
          count_(count) {}

    /// The buffer starts as a copy of `values`, which must stay alive until the back end has committed.
    Buffer(Backend& backend, const std::vector<T>& values)
        : Buffer(backend, std::ssize(values),
                 [&values](Index i) { return values[static_cast<std::size_t>(i)]; }) {}

    /// Returns null until the back end has committed.
    T* data() const { return reinterpret_cast<T*>(bytes()); }
    std::byte* bytes() const { return memory_->get(); }
    Index size() const { return count_; }

    Strided whole() const {
        ROOKERY_ASSERT(count_ == 0 || bytes() != nullptr);
        return {bytes(), count_ * element_bytes, count_ * element_bytes, 1};
    }

  private:
    static constexpr Index element_bytes = sizeof(T);

    const Backend::Memory* memory_;
    Index count_;
};

}  // namespace rookery
