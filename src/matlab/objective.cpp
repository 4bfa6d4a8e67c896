#include "src/matlab/objective.hpp"

#include <fmt/ranges.h>

#include <algorithm>
#include <chrono>

namespace rookery::matlab {
namespace {

constexpr const char* bad_value = "rookery:badValue";

bool has_shape(const mxArray* returned, std::size_t rows, std::size_t columns) {
    if (!is_real_matrix(returned) || mxGetNumberOfElements(returned) != rows * columns) return false;
    return mxGetM(returned) == rows || (std::min(rows, columns) == 1 && mxGetM(returned) == columns);
}

std::string wanted_shape(std::size_t count, std::size_t width, bool is_vectorised) {
    const std::string each = width == 1
                                 ? "one real number"
                                 : fmt::format("{} real numbers (its value and its constraints)", width);
    return is_vectorised ? fmt::format("{} for each of the {} rows of its argument", each, count) : each;
}

/// Octave looks for Ctrl-C only between statements, and an anonymous function may have none.
void heed_ctrl_c() {
    using Clock = std::chrono::steady_clock;
    static Clock::time_point due;
    if (Clock::now() < due) return;
    due = Clock::now() + std::chrono::milliseconds(50);
    mexEvalString("if false, end");
}

}  // namespace

std::vector<double> score(const mxArray* function, std::span<const double> points,
                          const rookery_result& shape, const Options& options) {
    const auto dimensions = static_cast<std::size_t>(shape.dimensions);
    const auto width = static_cast<std::size_t>(shape.values_per_point);
    const std::size_t at_once = options.is_vectorised ? points.size() / dimensions : 1;
    std::vector<double> values;
    for (std::size_t first = 0; first < points.size(); first += at_once * dimensions) {
        heed_ctrl_c();
        mxArray* argument = make_matrix(&points[first], at_once, dimensions);
        mxArray* returned = call("feval", {function, argument});
        if (!has_shape(returned, at_once, width)) {
            throw Fault(bad_value,
                        fmt::format("fun must return {}, but it returned {}",
                                    wanted_shape(at_once, width, options.is_vectorised), describe(returned)));
        }
        const Numbers rows = numbers_of(returned, "the result of fun");
        values.insert(values.end(), rows.cells.begin(), rows.cells.end());
        mxDestroyArray(returned);
        mxDestroyArray(argument);
    }
    for (std::size_t k = 0; options.checks_values && k < values.size(); ++k) {
        if (std::isfinite(values[k])) continue;
        throw Fault(bad_value,
                    fmt::format("options.FunValCheck is on, and fun returned {} at [{}]", values[k],
                                fmt::join(points.subspan(k / width * dimensions, dimensions), " ")));
    }
    return values;
}

}  // namespace rookery::matlab
