#include "kernels/objective_code/objective_file.hpp"

#include <fmt/format.h>

#include "kernels/core/error.hpp"
#include "kernels/core/random.hpp"
#include "kernels/cpu/backend.hpp"
#include "kernels/cpu/compiler.hpp"
#include "kernels/cpu/scorer.hpp"
#include "kernels/cuda/kernel.hpp"
#include "kernels/problem/wrapping.hpp"

namespace rookery {
namespace {

/// If the point is longer than this, a term objective is tried on only this many coordinates at each end.
constexpr Index most_terms = Index{1} << 20;
constexpr Index trials = 6;

void refuse_fault(const InspectionResult& found, const Problem& problem) {
    const Fault& fault = found.fault;
    const std::string& file = problem.objective.source.name;
    switch (fault.in) {
        case Fault::In::nothing:
            return;
        case Fault::In::vector:
            throw InputError(fmt::format("{} reads x[{}], but problem.dimensions = {}; indices count from 0",
                                         file, fault.index, problem.dimensions));
        case Fault::In::window:
            throw InputError(
                fmt::format("{} reads x[{}] in a term, but its reach is {}; x[0] is coordinate i, and "
                            "`constexpr int reach = N;` lets it read up to x[N]",
                            file, fault.index, found.traits.reach));
        case Fault::In::table:
            throw InputError(
                fmt::format("{} reads data({}, {}), but {}", file, fault.index, fault.column,
                            problem.table.rows == 0
                                ? "problem.data is not set"
                                : fmt::format("the table has {} rows and {} columns; indices count from 0",
                                              problem.table.rows, problem.table.columns)));
    }
}

/// Trial 0 is the first given start, if there is one. Trials 1 and 2 are corners of the box, because an index
/// that is computed from a coordinate tends to overrun there.
double trial_coordinate(const Problem& problem, Index trial, Index i) {
    const auto draw = Draw<double>::of(RandomKey{0, trial}.block(Purpose::inspection, i), 0);
    if (trial == 0 && problem.starts.rows > 0) return problem.starts(0, i);
    const Scale<double> scale = problem.scale(i);
    if (trial == 1 || trial == 2) return trial == 1 ? scale.lower : scale.upper;
    const double x = between(problem.start_lower[i], problem.start_upper[i], draw);
    return scale.integer ? math::clamp(math::rint(x), scale.lower, scale.upper) : x;
}

const char* trial_place(const Problem& problem, Index trial) {
    if (trial == 1) return "the lower corner of the box";
    if (trial == 2) return "the upper corner of the box";
    return trial == 0 && problem.starts.rows > 0 ? "the first start" : "a random point of the box";
}

template <class Real>
class Inspector {
  public:
    Inspector(Backend& backend, Problem& problem)
        : backend_(backend),
          problem_(problem),
          table_(backend, std::ssize(problem.table.cells),
                 [&problem](Index cell) {
                     return static_cast<Real>(problem.table.cells[static_cast<std::size_t>(cell)]);
                 }),
          results_(backend, Inspection<Real>::inspectors, Placement::host_visible) {
        if (backend.kind() == BackendKind::cpu) {
            problem.objective.scorers = cpu::compile_scorers(problem.objective, math::is_single<Real>,
                                                             static_cast<cpu::Backend&>(backend).simd());
        } else {
            constexpr const char* header = "kernels/objective/inspection.hpp";
            auto& gpu = static_cast<cuda::Backend&>(backend);
            gpu.declare_objective(wrap_objective(problem.objective, cuda::type_name<Real>()));
            kernel_.emplace(gpu, cuda::KernelSpec{"inspect", header, "inspect_in_grid<Objective>", 64},
                            Constants<Inspection<Real>>());
        }
        backend.commit();
    }

    void run(const std::function<void(const std::string&)>& announce) {
        announce("its call of parts()");
        const InspectionResult first = inspect_point(nullptr, {});
        if (first.parts < 0) {
            throw InputError(fmt::format("{}: parts() gives {}, which is negative",
                                         problem_.objective.source.name, first.parts));
        }
        problem_.objective.traits = first.traits;
        problem_.objective.parts = first.parts;

        const Index dimensions = problem_.dimensions;
        const Index count = first.traits.form == Form::term ? least(dimensions, most_terms) : dimensions;
        std::vector<Real> point(static_cast<std::size_t>(count));
        const Buffer<Real> device_point(backend_, count);
        backend_.commit();
        for (Index trial = 0; trial < trials; ++trial) {
            const Range held{trial % 2 == 0 ? dimensions - count : 0, count};
            for (Index k = 0; k < count; ++k) {
                point[static_cast<std::size_t>(k)] =
                    static_cast<Real>(trial_coordinate(problem_, trial, held.first + k));
            }
            backend_.upload(point.data(), device_point.whole());
            announce(trial_place(problem_, trial));
            inspect_point(device_point.data(), held);
        }
    }

  private:
    InspectionResult inspect_point(const Real* point, Range held) {
        Inspection<Real> inspection{{}, point, held, results_.data()};
        inspection.problem.layout.dimensions = problem_.dimensions;
        inspection.problem.table_cells = table_.data();
        inspection.problem.table_rows = problem_.table.rows;
        inspection.problem.table_columns = problem_.table.columns;
        if (kernel_) {
            inspect_on_the_gpu(inspection);
        } else {
            for (Index k = 0; k < results_.size(); ++k)
                problem_.objective.scorers.in<Real>()->inspect(inspection, k);
        }
        for (Index k = 0; k < results_.size(); ++k) refuse_fault(results_.data()[k], problem_);
        return results_.data()[0];
    }

    void inspect_on_the_gpu(const Inspection<Real>& inspection) const try {
        kernel_->launch_threads(results_.size(), inspection, {0, results_.size()});
        backend_.wait();
    } catch (const std::runtime_error& error) {
        throw std::runtime_error(fmt::format(
            "{} fails on the GPU, perhaps by a wild index or by local arrays past a thread's 512 KiB: {}",
            problem_.objective.source.name, error.what()));
    }

    Backend& backend_;
    Problem& problem_;
    Buffer<Real> table_;
    Buffer<InspectionResult> results_;
    std::optional<cuda::Kernel<Inspection<Real>, Range>> kernel_;
};

}  // namespace

void prepare_objective_file(Backend& backend, Precision precision, Problem& problem,
                            const std::function<void(const std::string& place)>& announce) {
    try {
        precision == Precision::single ? Inspector<float>(backend, problem).run(announce)
                                       : Inspector<double>(backend, problem).run(announce);
    } catch (const CompileError& error) {
        throw InputError(
            fmt::format("{} does not compile:\n{}", problem.objective.source.name, error.what()));
    }
}

}  // namespace rookery
