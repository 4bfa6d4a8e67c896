#include "kernels/opencl/backend.hpp"

#include <fmt/format.h>

#include <limits>
#include <optional>

#include "kernels/cuda/launchers.hpp"
#include "kernels/opencl/ordering_steps.hpp"
#include "kernels/opencl/program.hpp"
#include "kernels/opencl/row_copies.hpp"

namespace rookery::opencl {
namespace {

/// PoCL compiles a kernel at its first launch, when no signal would be served for seconds. So the set-up
/// launches each one with so many rows of blocks, which tells it to return at once. After a grid this large
/// PoCL has code for any size.
constexpr std::size_t idle_rows = 1 << 16;

class Backend final : public cuda::Backend {
  public:
    using cuda::Backend::Backend;

    BackendKind kind() const override { return BackendKind::opencl; }
    void* stream() override { return queue().handle(); }

    /// Only CUDA has objectives that borrow its memory, and collectives that can stall its work.
    std::shared_ptr<std::byte> lent_memory(Index /*bytes*/) override {
        throw std::logic_error("OpenCL's memory cannot be lent");
    }
    void watch(std::function<void()> /*check*/) override {}

    QueueScan declare_scan(Index length) override {
        return [scan = Each<ScanSegment>(*this, {}), length](Word64* numbers, Index segments) {
            scan({numbers, length}, {0, segments});
        };
    }

    QueueSort declare_sort(Index /*most_segments*/, Index length) override {
        return
            [this, merge = Each<MergeRuns>(*this, {}), length](SortKey* from, SortKey* to, Index segments) {
                SortKey* sorted = from;
                SortKey* spare = to;
                for (Index run_length = 1; run_length < length; run_length *= 2) {
                    merge({sorted, spare, length, run_length}, {0, segments * length});
                    std::swap(sorted, spare);
                }
                if (sorted != to) queue().copy(sorted, to, segments * length * Index{sizeof(SortKey)});
            };
    }

    void prepare() override {
        if (!programs_.empty()) return;
        for (const std::string& code : compile_programs())
            programs_.push_back(build_program(queue(), code, format()));
        for (const DeclaredKernel& kernel : kernels()) {
            entries_.emplace_back(
                ROOKERY_CL_CREATE(clCreateKernel, programs_[kernel.program].get(), kernel.spec.name.c_str()),
                ROOKERY_CL(clReleaseKernel));
            if (format() != CodeFormat::spirv) continue;
            const std::vector<std::byte> zeros(std::max(kernel.step_bytes, kernel.work_bytes));
            start(entries_.size() - 1, 1, idle_rows, zeros.data(), zeros.data());
        }
        wait();
    }

    void launch(std::size_t kernel, Index blocks, const void* step, const void* work) override {
        if (std::exchange(has_new_memory_, false)) {
            for (const Owned<cl_kernel>& entry : entries_) queue().grant_memory(entry.get());
        }
        if (blocks > std::numeric_limits<int>::max())
            throw std::length_error("too many blocks for " + kernels()[kernel].spec.name);
        if (blocks > 0) start(kernel, to_size(blocks), 1, step, work);
    }

    void upload(const void* from, const Strided& to) override { upload_rows(queue(), from, to); }
    void download(const Strided& from, void* to) override { download_rows(queue(), from, to); }
    void copy(const std::byte* from, std::byte* to, Index bytes) override { queue().copy(from, to, bytes); }
    void zero(std::byte* at, Index bytes) override { queue().zero(at, bytes); }
    void wait() override { queue().wait(); }

  private:
    Queue& queue() { return queue_ ? *queue_ : queue_.emplace(device_ids().at(to_size(gpu().ordinal))); }

    CodeFormat format() const { return gpu().architecture > 0 ? CodeFormat::ptx : CodeFormat::spirv; }

    std::string kernel_prologue() const override {
        return format() == CodeFormat::spirv ? "    if (::get_num_groups(1) > 1) return;\n" : "";
    }

    /// CUDA is told the size of shared memory at each launch, and the PTX for OpenCL must hold it.
    std::string compile_program(std::size_t program, const std::string& source) const override {
        if (format() == CodeFormat::spirv) return compile(source, format());
        Index shared_bytes = pack_bytes;
        for (const DeclaredKernel& kernel : kernels()) {
            if (kernel.program == program) shared_bytes = greatest(shared_bytes, kernel.spec.shared_bytes);
        }
        return compile(
            fmt::format("{}namespace rookery::cuda {{ __shared__ __align__({}) Byte shared_memory[{}]; }}\n",
                        source, pack_bytes, shared_bytes),
            format());
    }

    void start(std::size_t number, std::size_t blocks, std::size_t rows, const void* step, const void* work) {
        const DeclaredKernel& kernel = kernels()[number];
        cl_kernel entry = entries_[number].get();
        ROOKERY_CL_CALL(clSetKernelArg, entry, 0, kernel.step_bytes, step);
        ROOKERY_CL_CALL(clSetKernelArg, entry, 1, kernel.work_bytes, work);
        queue().launch(entry, to_size(kernel.spec.threads), blocks, rows);
    }

    Memory allocate(Index bytes, Placement placement) override {
        if (placement == Placement::host)
            return {new std::byte[to_size(bytes)], [](std::byte* block) { delete[] block; }};
        has_new_memory_ = true;
        return {queue().allocate(bytes, placement == Placement::host_visible), [](std::byte*) {}};
    }

    std::optional<Queue> queue_;
    std::vector<Owned<cl_program>> programs_;
    std::vector<Owned<cl_kernel>> entries_;
    bool has_new_memory_ = false;
};

}  // namespace

std::unique_ptr<cuda::Backend> make_backend(const cuda::Gpu& device) {
    return std::make_unique<Backend>(device);
}

}  // namespace rookery::opencl
