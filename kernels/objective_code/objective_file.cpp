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

std::string describe_table_fault(const Fault& fault, const Problem& problem) {
    const std::string& file = problem.objective.source.name;
    const FurtherTable read = fault.table > 0
                                  ? problem.further_tables[static_cast<std::size_t>(fault.table - 1)]
                                  : FurtherTable{"data", 0, problem.table.rows, problem.table.columns};
    if (read.rows > 0 && fault.column == -1 && !problem.further_tables.empty())
        return fmt::format("{} reads a column of {} that only another table has", file, read.name);
    return fmt::format("{} reads {}({}, {}), but {}", file, read.name, fault.index, fault.column,
                       read.rows == 0
                           ? "problem.data is not set"
                           : fmt::format("the table has {} rows and {} columns; indices count from 0",
                                         read.rows, read.columns));
}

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
        case Fault::In::pointer:
            throw InputError(
                fmt::format("{} calls x.data(), which serves at most {} dimensions; read x[i] instead", file,
                            most_contiguous));
        case Fault::In::values:
            throw InputError(
                fmt::format("{} sets f[{}], but problem.objectives names {}; indices count from 0", file,
                            fault.index, problem.objectives.size()));
        case Fault::In::table:
            throw InputError(describe_table_fault(fault, problem));
    }
}

void require_the_form_of_its_keys(const Problem& problem) {
    const std::string& file = problem.objective.source.name;
    if (problem.objective.traits.gives_objectives == problem.has_front()) return;
    throw KeyError(
        "problem.objectives",
        problem.has_front()
            ? fmt::format("problem.objectives is set, but {} gives one value; its only form must be "
                          "void objectives(Vector x, Table data, Values& f)",
                          file)
            : fmt::format("{} gives several objectives, so name them, as in "
                          "problem.objectives = [\"cost\", \"weight\"]",
                          file));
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
class Inspector final : public ConstraintLister {
  public:
    Inspector(std::unique_ptr<Backend> own_backend, Problem& problem)
        : backend_(std::move(own_backend)),
          table_(*backend_, std::ssize(problem.table.cells),
                 [&problem](Index cell) {
                     return static_cast<Real>(problem.table.cells[static_cast<std::size_t>(cell)]);
                 }),
          objectives_(*backend_, std::ssize(problem.objectives)),
          results_(*backend_, Inspection<Real>::inspectors, Placement::host_visible) {
        Backend& backend = *backend_;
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

    void run(Problem& problem, const std::function<void(const std::string&)>& announce) {
        announce("its call of parts()");
        const InspectionResult first = inspect_point(problem, {});
        refuse_faults(problem);
        if (first.parts < 0) {
            throw InputError(fmt::format("{}: parts() gives {}, which is negative",
                                         problem.objective.source.name, first.parts));
        }
        problem.objective.traits = first.traits;
        require_the_form_of_its_keys(problem);
        problem.objective.parts = first.parts;
        Index& measurements = problem.objective.measurements = first.parts;

        const Index dimensions = problem.dimensions;
        const Index count = first.traits.form == Form::term ? least(dimensions, most_terms) : dimensions;
        std::vector<double> point(static_cast<std::size_t>(count));
        point_.emplace(*backend_, count);
        backend_->commit();
        Index objectives = 0;
        for (Index trial = 0; trial < trials; ++trial) {
            const Range held{trial % 2 == 0 ? dimensions - count : 0, count};
            for (Index i = held.first; double& x : point) {
                x = problem.value_at_level(i, trial_coordinate(problem, trial, i));
                ++i;
            }
            announce(trial_place(problem, trial));
            const std::vector<ConstraintRecord> constraints = try_point(problem, point, held);
            refuse_faults(problem);
            measurements = greatest(measurements, results_.data()[0].measurements);
            objectives = greatest(objectives, results_.data()[0].objectives);
            // A file may return early at some points, so the longest list is taken for the whole one.
            std::vector<Byte>& is_equality = problem.objective.constraints.is_equality;
            for (std::size_t k = is_equality.size(); k < constraints.size(); ++k)
                is_equality.push_back(constraints[k].is_equality ? 1 : 0);
        }
        if (objectives > 0 && objectives < objectives_.size()) {
            throw KeyError("problem.objectives",
                           fmt::format("problem.objectives names {}, but {} never sets f[{}]",
                                       objectives_.size(), problem.objective.source.name, objectives));
        }
    }

    std::vector<ConstraintRecord> constraints_at(const Problem& problem,
                                                 std::span<const double> point) override {
        return try_point(problem, point, {0, problem.dimensions});
    }

  private:
    std::vector<ConstraintRecord> try_point(const Problem& problem, std::span<const double> point,
                                            Range held) {
        backend_->upload(std::vector<Real>(point.begin(), point.end()).data(), point_->whole());
        Index count = inspect_point(problem, held).constraints;
        if (count == 0) return {};
        if (!records_ || count > records_->size()) {
            records_.emplace(*backend_, count, Placement::host_visible);
            backend_->commit();
            count = least(count, inspect_point(problem, held).constraints);
        }
        return {records_->data(), records_->data() + count};
    }

    InspectionResult inspect_point(const Problem& problem, Range held) {
        Inspection<Real> inspection{{}, point_ ? point_->data() : nullptr, held, results_.data()};
        inspection.problem.layout.dimensions = problem.dimensions;
        inspection.problem.table_cells = table_.data();
        inspection.problem.table_rows = problem.table.rows;
        inspection.problem.table_columns = problem.table.columns;
        if (records_) inspection.constraints = {records_->size(), nullptr, records_->data()};
        inspection.constraints.objective_count = objectives_.size();
        inspection.constraints.objectives = objectives_.data();
        if (kernel_) {
            inspect_on_the_gpu(inspection, problem.objective.source.name);
        } else {
            for (Index k = 0; k < results_.size(); ++k)
                problem.objective.scorers.in<Real>()->inspect(inspection, k);
        }
        return results_.data()[0];
    }

    void refuse_faults(const Problem& problem) const {
        for (Index k = 0; k < results_.size(); ++k) refuse_fault(results_.data()[k], problem);
    }

    void inspect_on_the_gpu(const Inspection<Real>& inspection, const std::string& file) const try {
        kernel_->launch_threads(results_.size(), inspection, {0, results_.size()});
        backend_->wait();
    } catch (const std::runtime_error& error) {
        throw std::runtime_error(fmt::format(
            "{} fails on the GPU, perhaps by a wild index or by local arrays past a thread's 512 KiB: {}",
            file, error.what()));
    }

    std::unique_ptr<Backend> backend_;
    Buffer<Real> table_;
    Buffer<Real> objectives_;
    Buffer<InspectionResult> results_;
    std::optional<Buffer<Real>> point_;
    std::optional<Buffer<ConstraintRecord>> records_;
    std::optional<cuda::Kernel<Inspection<Real>, Range>> kernel_;
};

template <class Real>
std::unique_ptr<ConstraintLister> inspected(std::unique_ptr<Backend> backend, Problem& problem,
                                            const std::function<void(const std::string&)>& announce) {
    auto inspector = std::make_unique<Inspector<Real>>(std::move(backend), problem);
    inspector->run(problem, announce);
    if (!problem.objective.traits.lists_constraints) return nullptr;
    return inspector;
}

}  // namespace

std::unique_ptr<ConstraintLister> prepare_objective_file(
    std::unique_ptr<Backend> backend, Precision precision, Problem& problem,
    const std::function<void(const std::string& place)>& announce) {
    problem.objective.has_few_dimensions = problem.dimensions <= few_dimensions;
    try {
        return precision == Precision::single ? inspected<float>(std::move(backend), problem, announce)
                                              : inspected<double>(std::move(backend), problem, announce);
    } catch (const CompileError& error) {
        throw InputError(
            fmt::format("{} does not compile:\n{}", problem.objective.source.name, error.what()));
    }
}

}  // namespace rookery
