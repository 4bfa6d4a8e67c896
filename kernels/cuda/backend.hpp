// The CUDA back end as algorithms see it. They declare kernels, and it compiles them. The OpenCL back end
// derives from it, and runs the same kernels.
#pragma once

#include <functional>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "kernels/backend/backend.hpp"
#include "kernels/backend/constants.hpp"
#include "kernels/backend/sort_key.hpp"
#include "kernels/cuda/gpu.hpp"

namespace rookery::cuda {

class Scan;
class Sort;

/// A kernel calls one device function with two arguments, which are a step and a description of the work.
struct KernelSpec {
    std::string name;    ///< The name that profilers show.
    std::string header;  ///< The header that defines the function.
    /// The function with its template arguments. `Objective` names the run's objective.
    std::string function;
    int threads = 0;
    Index shared_bytes = 0;
    bool cooperative = false;  ///< Its blocks wait for each other, so all must be resident at once.
    int cluster_blocks = 1;    ///< So many neighbouring blocks form a cluster. See device/cluster.cuh.
    /// The number of blocks that must fit on one multiprocessor at once. It limits each thread's registers.
    int resident_blocks = 1;
    bool is_slow_to_compile = false;  ///< It is then a program by itself, so that no other waits behind it.
    /// If this is set, the kernel is a program by itself, and has this source in place of the run's
    /// objective.
    std::string own_objective = {};
};

struct ArgumentType {
    std::string_view name;
    std::size_t bytes;
};

/// How the GPU's compiler finds a step and specialises it.
struct StepSource {
    std::string_view header;  ///< The step's __FILE__, which may begin with any folders above kernels/.
    ArgumentType type;
    std::vector<FixedField> constants;
};

class Backend : public rookery::Backend {
  public:
    /// The launchers are defined in launchers.hpp and evaluator.hpp.
    template <class Step>
    class Each;
    template <class Step>
    class EachScoring;
    template <class Step>
    class Teams;
    template <class Step>
    class Search;
    template <class Mover>
    class Evaluator;
    template <class Real>
    class Differentiate;
    using Scan = cuda::Scan;
    using Sort = cuda::Sort;

    explicit Backend(Gpu gpu) : gpu_(std::move(gpu)) {}

    BackendKind kind() const override { return BackendKind::cuda; }
    const Gpu& gpu() const { return gpu_; }

    /// `source` comes from wrap_objective().
    void declare_objective(std::string source) { objective_ = std::move(source); }

    /// Returns the number that launch() takes for this kernel. A kernel that is declared again is compiled
    /// once.
    std::size_t declare_kernel(KernelSpec spec, const StepSource& step, const ArgumentType& work_type);

    /// These return functions that queue the work of a Scan or a Sort on so many segments.
    using QueueScan = std::function<void(Word64* numbers, Index segments)>;
    using QueueSort = std::function<void(SortKey* from, SortKey* to, Index segments)>;
    virtual QueueScan declare_scan(Index length);
    virtual QueueSort declare_sort(Index most_segments, Index length);

    /// Returns the programs that commit() compiles.
    std::vector<std::string> sources() const;

    /// Returns the code of each program. It needs no GPU.
    std::vector<std::string> compile_programs() const;

    /// A GPU runs all its islands side by side.
    static void by_islands(const Layout& layout, const std::function<void(Range)>& body) {
        body({0, layout.islands});
    }

    virtual void launch(std::size_t kernel, Index blocks, const void* step, const void* work) = 0;

    /// Returns the cudaStream_t, or the cl_command_queue, that all work goes on. The first call initialises
    /// the GPU.
    virtual void* stream() = 0;

    /// Returns memory that outside code may keep. Each call reuses the last one's, if that is large enough.
    virtual std::shared_ptr<std::byte> lent_memory(Index bytes) = 0;

    /// wait() calls `check` periodically. The check should throw if a collective on the stream can never
    /// finish.
    virtual void watch(std::function<void()> check) = 0;

  protected:
    struct DeclaredKernel {
        KernelSpec spec;
        std::size_t program;     ///< Its place in sources().
        std::string definition;  ///< All of its source but the name.
        std::size_t step_bytes;
        std::size_t work_bytes;
    };

    /// Returns any statements that every kernel begins with.
    virtual std::string kernel_prologue() const = 0;

    /// Returns the code of one of the sources. It is called from several threads at once.
    virtual std::string compile_program(std::size_t program, const std::string& source) const;

    const std::vector<DeclaredKernel>& kernels() const { return kernels_; }

  private:
    struct Program {
        std::string own_objective;
        std::string includes = {};
        std::string definitions = {};
        int load = 0;  ///< The number of kernels, of which a slow one counts as a full program.
    };

    Gpu gpu_;
    std::string objective_;
    std::vector<DeclaredKernel> kernels_;
    std::vector<Program> programs_;
};

/// The back end does not touch the GPU until it is needed, so that a run can be planned without one.
std::unique_ptr<Backend> make_backend(const Gpu& gpu);

}  // namespace rookery::cuda
