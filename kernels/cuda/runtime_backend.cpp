// The CUDA back end's calls to the run-time library. The driver library is never linked, so that the program
// starts on a machine without one.
#include <nvtx3/nvToolsExt.h>

#include <array>
#include <chrono>
#include <cstring>
#include <limits>
#include <thread>

#include "kernels/cuda/backend.hpp"
#include "kernels/cuda/check.hpp"

namespace rookery::cuda {
namespace {

using namespace std::chrono_literals;

/// wait() spins for this long. After that it sleeps between polls, and checks for network errors.
constexpr auto busy_wait = 20ms;

/// The copy engine is slow on rows narrower than this, so they are copied together with the gaps between
/// them.
constexpr Index narrow_pitch = 256;

std::size_t size(Index bytes) { return static_cast<std::size_t>(bytes); }

template <class Handle, cudaError_t (*Release)(Handle)>
struct Releaser {
    void operator()(Handle handle) const { Release(handle); }
};
template <class Handle, cudaError_t (*Release)(Handle)>
using Owned = std::unique_ptr<std::remove_pointer_t<Handle>, Releaser<Handle, Release>>;

class RuntimeBackend final : public Backend {
  public:
    using Backend::Backend;

    void* stream() override {
        if (!stream_) {
            ROOKERY_CUDA_CHECK(cudaSetDevice(gpu().ordinal));
            cudaStream_t stream = nullptr;
            ROOKERY_CUDA_CHECK(cudaStreamCreateWithFlags(&stream, cudaStreamNonBlocking));
            stream_.reset(stream);
        }
        return stream_.get();
    }

    std::shared_ptr<std::byte> lent_memory(Index bytes) override {
        if (bytes > lent_bytes_) {
            lent_.reset();
            lent_bytes_ = 0;
            lent_ = allocate(bytes, Placement::device);
            lent_bytes_ = bytes;
        }
        return lent_;
    }

    void watch(std::function<void()> check) override { check_ = std::move(check); }

    void launch(std::size_t kernel, Index blocks, const void* step, const void* work) override {
        if (blocks == 0) return;
        const KernelSpec& spec = kernels()[kernel].spec;
        if (blocks > std::numeric_limits<int>::max())
            throw std::length_error("too many blocks for " + spec.name);
        std::array arguments{const_cast<void*>(step), const_cast<void*>(work)};
        std::vector<cudaLaunchAttribute>& attributes = attributes_[kernel];
        const cudaLaunchConfig_t config{.gridDim = dim3(static_cast<unsigned>(blocks)),
                                        .blockDim = dim3(static_cast<unsigned>(spec.threads)),
                                        .dynamicSmemBytes = size(spec.shared_bytes),
                                        .stream = stream_.get(),
                                        .attrs = attributes.data(),
                                        .numAttrs = static_cast<unsigned>(attributes.size())};
        ROOKERY_CUDA_CHECK(cudaLaunchKernelExC(&config, entries_[kernel], arguments.data()));
    }

    void upload(const void* from, const Strided& to) override {
        if (!is_narrow(to)) return transfer(to.first, to.pitch, from, to.row_bytes, to);
        std::vector<std::byte> gapped = download_with_gaps(to);
        for (Index row = 0; row < to.rows; ++row) {
            std::memcpy(&gapped[size(row * to.pitch)],
                        static_cast<const std::byte*>(from) + row * to.row_bytes, size(to.row_bytes));
        }
        copy(gapped.data(), to.first, std::ssize(gapped));
    }

    void download(const Strided& from, void* to) override {
        if (!is_narrow(from)) {
            transfer(to, from.row_bytes, from.first, from.pitch, from);
            return wait();
        }
        const std::vector<std::byte> gapped = download_with_gaps(from);
        for (Index row = 0; row < from.rows; ++row) {
            std::memcpy(static_cast<std::byte*>(to) + row * from.row_bytes, &gapped[size(row * from.pitch)],
                        size(from.row_bytes));
        }
    }

    void copy(const std::byte* from, std::byte* to, Index bytes) override {
        ROOKERY_CUDA_CHECK(cudaMemcpyAsync(to, from, size(bytes), cudaMemcpyDefault, stream_.get()));
    }

    void zero(std::byte* at, Index bytes) override {
        ROOKERY_CUDA_CHECK(cudaMemsetAsync(at, 0, size(bytes), stream_.get()));
    }

    void wait() override {
        const auto start = std::chrono::steady_clock::now();
        cudaError_t work_on_the_gpu = cudaErrorNotReady;
        while ((work_on_the_gpu = cudaStreamQuery(stream_.get())) == cudaErrorNotReady) {
            if (std::chrono::steady_clock::now() - start < busy_wait) {
                std::this_thread::yield();  // NCCL's network thread may be bound to the same core.
                continue;
            }
            if (check_) check_();
            std::this_thread::sleep_for(20us);
        }
        ROOKERY_CUDA_CHECK(work_on_the_gpu);
    }

    std::shared_ptr<void> pin(std::span<std::byte> memory) const override {
        // The system may limit how much memory is locked. Downloads then only take longer.
        const bool is_pinned =
            cudaSetDevice(gpu().ordinal) == cudaSuccess &&
            cudaHostRegister(memory.data(), memory.size(), cudaHostRegisterDefault) == cudaSuccess;
        return is_pinned ? std::shared_ptr<void>(memory.data(), cudaHostUnregister) : nullptr;
    }

    void push_range(const char* name) override { nvtxRangePushA(name); }
    void pop_range() override { nvtxRangePop(); }

    void prepare() override {
        stream();
        if (kernels().empty() || !libraries_.empty()) return;
        const ProfilerRange range(*this, "compile");
        for (const std::string& cubin : compile_programs()) {
            cudaLibrary_t library = nullptr;
            ROOKERY_CUDA_CHECK(
                cudaLibraryLoadData(&library, cubin.data(), nullptr, nullptr, 0, nullptr, nullptr, 0));
            libraries_.emplace_back(library);
        }
        for (const auto& [spec, program, definition, step_bytes, work_bytes] : kernels()) {
            cudaKernel_t entry = nullptr;
            ROOKERY_CUDA_CHECK(cudaLibraryGetKernel(&entry, libraries_[program].get(), spec.name.c_str()));
            // This also loads the kernel now, and not during its first launch.
            ROOKERY_CUDA_CHECK(cudaFuncSetAttribute(entry, cudaFuncAttributeMaxDynamicSharedMemorySize,
                                                    static_cast<int>(spec.shared_bytes)));
            entries_.push_back(entry);
            attributes_.push_back(attributes_of(spec));
        }
    }

  private:
    /// With programmatic dependent launch, a kernel starts while the writes of the one before are still on
    /// their way. That saves about a microsecond for each kernel on an H100. No kernel calls
    /// griddepcontrol.launch_dependents to start the next one sooner, since that proved slower.
    bool starts_kernels_early() const { return gpu().architecture >= 90; }

    /// A kernel that starts early must wait for those writes before it touches any memory.
    std::string kernel_prologue() const override {
        return starts_kernels_early() ? "    asm volatile(\"griddepcontrol.wait;\" ::: \"memory\");\n" : "";
    }

    std::vector<cudaLaunchAttribute> attributes_of(const KernelSpec& spec) const {
        std::vector<cudaLaunchAttribute> attributes;
        const auto add = [&](cudaLaunchAttributeID id, cudaLaunchAttributeValue value) {
            attributes.push_back({id, {}, value});
        };
        if (spec.cooperative) {
            add(cudaLaunchAttributeCooperative, {.cooperative = 1});
        } else if (starts_kernels_early()) {
            add(cudaLaunchAttributeProgrammaticStreamSerialization,
                {.programmaticStreamSerializationAllowed = 1});
        }
        if (const auto blocks = static_cast<unsigned>(spec.cluster_blocks); blocks > 1)
            add(cudaLaunchAttributeClusterDimension, {.clusterDim = {blocks, 1, 1}});
        return attributes;
    }

    Memory allocate(Index bytes, Placement placement) override {
        void* memory = nullptr;
        if (placement != Placement::device) {
            ROOKERY_CUDA_CHECK(cudaHostAlloc(&memory, size(bytes), cudaHostAllocMapped));
            return {static_cast<std::byte*>(memory), [](std::byte* block) { cudaFreeHost(block); }};
        }
        ROOKERY_CUDA_CHECK(cudaMalloc(&memory, size(bytes)));
        return {static_cast<std::byte*>(memory), [](std::byte* block) { cudaFree(block); }};
    }

    static bool is_narrow(const Strided& rows) {
        return rows.rows > 1 && rows.pitch != rows.row_bytes && rows.pitch < narrow_pitch;
    }

    std::vector<std::byte> download_with_gaps(const Strided& rows) {
        std::vector<std::byte> gapped(size((rows.rows - 1) * rows.pitch + rows.row_bytes));
        wait();
        copy(rows.first, gapped.data(), std::ssize(gapped));
        wait();
        return gapped;
    }

    void transfer(void* to, Index to_pitch, const void* from, Index from_pitch, const Strided& shape) {
        wait();  // A copy to or from pageable memory blocks, and would hide a network error.
        const auto* source = static_cast<const std::byte*>(from);
        auto* target = static_cast<std::byte*>(to);
        if (shape.pitch == shape.row_bytes) return copy(source, target, shape.rows * shape.row_bytes);
        if (shape.rows == 1 || shape.pitch > std::numeric_limits<int>::max()) {
            for (Index row = 0; row < shape.rows; ++row) {
                copy(source + row * from_pitch, target + row * to_pitch, shape.row_bytes);
            }
            return;
        }
        ROOKERY_CUDA_CHECK(cudaMemcpy2DAsync(to, size(to_pitch), from, size(from_pitch),
                                             size(shape.row_bytes), size(shape.rows), cudaMemcpyDefault,
                                             stream_.get()));
    }

    Owned<cudaStream_t, cudaStreamDestroy> stream_;
    std::vector<Owned<cudaLibrary_t, cudaLibraryUnload>> libraries_;
    std::vector<cudaKernel_t> entries_;
    std::vector<std::vector<cudaLaunchAttribute>> attributes_;
    std::function<void()> check_;
    std::shared_ptr<std::byte> lent_;
    Index lent_bytes_ = 0;
};

}  // namespace

std::unique_ptr<Backend> make_backend(const Gpu& gpu) { return std::make_unique<RuntimeBackend>(gpu); }

}  // namespace rookery::cuda
