#include "src/python/binding/functions.hpp"

#include <fmt/format.h>

namespace rookery::python {
namespace {

class FunctionScorer final : public PointScorer {
  public:
    FunctionScorer(nb::handle function, const Problem& problem, Guard& guard, BestAnswer& best)
        : function_(function), problem_(problem), guard_(guard), best_(best) {
        const nb::gil_scoped_acquire gil;
        takes_whole_batches_ = nb::cast<bool>(function.attr("takes_whole_batches"));
    }

    void score(const double* points, std::span<Answer> answers, const std::atomic<bool>& cancelled) override {
        if (cancelled || guard_.has_given_up) return;
        const auto width = static_cast<std::size_t>(problem_.dimensions);
        const bool has_returned = guard_.call([&] {
            std::vector copy(points, points + answers.size() * width);
            take(function_(array_of(std::move(copy), {answers.size(), width})), points, answers);
        });
        if (has_returned) return;
        guard_.has_given_up = true;
        guard_.call([&] { take(function_.attr("finished_rows")(), points, answers); });
    }

    bool takes_batches() const override { return true; }
    bool takes_whole_batches() const override { return takes_whole_batches_; }
    bool needs_the_solvers_thread() const override { return true; }
    std::string trouble() const override { return ""; }

  private:
    void take(const nb::object& array, const double* points, std::span<Answer> answers) {
        const auto rows = nb::cast<Rows>(array);
        const std::size_t width = answer_width(problem_);
        if (rows.shape(0) > answers.size() || rows.shape(1) != width) {
            throw InputError(fmt::format("the function gives {} constraints, but the problem has {}",
                                         rows.shape(1) - value_count(problem_),
                                         width - value_count(problem_)));
        }
        take_answer_rows({rows.data(), rows.size()}, points, problem_, answers, best_);
    }

    nb::handle function_;
    const Problem& problem_;
    Guard& guard_;
    BestAnswer& best_;
    bool takes_whole_batches_ = false;
};

nb::object exported(const GpuPoints& points) {
    using Memory = std::shared_ptr<std::byte>;
    auto shared = std::make_unique<Memory>(points.memory);
    const nb::capsule owner(shared.get(), [](void* held) noexcept { delete static_cast<Memory*>(held); });
    static_cast<void>(shared.release());
    return nb::ndarray<nb::array_api>(
               points.memory.get(),
               {static_cast<std::size_t>(points.count), static_cast<std::size_t>(points.dimensions)}, owner,
               {}, points.are_single ? nb::dtype<float>() : nb::dtype<double>(), nb::device::cuda::value,
               points.gpu_ordinal)
        .cast();
}

void check_values(const nb::ndarray<nb::ro>& values, const GpuPoints& points, std::size_t on_each) {
    const auto count = static_cast<std::size_t>(points.count);
    if (on_each > 1 && (values.ndim() != 2 || values.shape(0) != count || values.shape(1) != on_each))
        throw InputError(fmt::format("fun must return the shape ({}, {}), with a column for each objective",
                                     count, on_each));
    if (values.ndim() == 0 || values.shape(0) != count || values.size() != count * on_each) {
        throw InputError(
            fmt::format("fun must return a value for each of the {} rows, but it returned {} in {} axes",
                        count, values.size(), values.ndim()));
    }
    if (values.device_type() != nb::device::cuda::value || values.device_id() != points.gpu_ordinal)
        throw InputError("fun must return its values on the GPU that holds the points");
    if (values.dtype() != nb::dtype<float>() && values.dtype() != nb::dtype<double>())
        throw InputError("fun must return its values as float32 or float64");
}

}  // namespace

std::unique_ptr<PointScorer> make_scorer(nb::handle function, const Problem& problem, Guard& guard,
                                         BestAnswer& best) {
    return std::make_unique<FunctionScorer>(function, problem, guard, best);
}

void write_gradient(nb::handle gradient, Guard& guard, std::span<const double> point,
                    std::span<double> slopes) {
    if (guard.has_given_up) return;
    const bool has_returned = guard.call([&] {
        const Matrix row = matrix_of(gradient(array_of(std::vector(point.begin(), point.end()))));
        std::ranges::copy(std::span(row.cells).first(std::min(row.cells.size(), slopes.size())),
                          slopes.begin());
    });
    if (!has_returned) guard.has_given_up = true;
}

GpuValues GpuFunction::score(const GpuPoints& points) {
    const auto call = [&] {
        const nb::object capsule =
            function_(exported(points), reinterpret_cast<std::uintptr_t>(points.stream));
        values_ = nb::cast<nb::ndarray<nb::ro>>(capsule);
        check_values(values_, points, values_at_a_point);
    };
    const auto was_interrupted = [&] {
        const nb::gil_scoped_acquire gil;
        return PyErr_GivenExceptionMatches(guard_.error.ptr(), PyExc_KeyboardInterrupt) != 0;
    };
    // An iteration on a GPU cannot be undone, so after Ctrl-C the call is made once more.
    if (!guard_.call(call) && !(was_interrupted() && guard_.call(call)))
        throw std::runtime_error("fun has raised an exception");
    return {values_.data(), values_.stride(0), values_.dtype() == nb::dtype<float>(),
            values_at_a_point > 1 ? values_.stride(1) : 0};
}

}  // namespace rookery::python
