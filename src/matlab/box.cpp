#include "src/matlab/box.hpp"

#include <algorithm>

namespace rookery::matlab {
namespace {

/// Along an open side, the random starts are spread over this span, as those of particleswarm are.
constexpr double usual_span = 2000;

/// An open side is closed this many spans beyond the starts.
constexpr double spans_beyond = 1000;

std::vector<double> for_each_variable(const mxArray* given, const char* name, double usual,
                                      std::size_t dimensions) {
    std::vector<double> numbers = is_absent(given) ? std::vector{usual} : numbers_of(given, name).cells;
    if (std::ranges::any_of(numbers, [](double x) { return std::isnan(x); }))
        refuse("{} must not hold NaN", name);
    if (numbers.size() == 1) numbers.resize(dimensions, double{numbers.front()});
    if (numbers.size() != dimensions || !(is_absent(given) || mxGetM(given) == 1 || mxGetN(given) == 1)) {
        refuse("{} must be empty, one number or a vector of nvars = {} numbers, but it is {}", name,
               dimensions, describe(given));
    }
    return numbers;
}

}  // namespace

Box::Box(const mxArray* lb, const mxArray* ub, std::size_t dimensions)
    : lower(for_each_variable(lb, "lb", -HUGE_VAL, dimensions)),
      upper(for_each_variable(ub, "ub", HUGE_VAL, dimensions)) {}

std::optional<std::string> Box::inconsistency() const {
    for (std::size_t i = 0; i < lower.size(); ++i) {
        if (lower[i] > upper[i] || lower[i] == HUGE_VAL || upper[i] == -HUGE_VAL)
            return fmt::format("no number lies between lb({0}) = {1} and ub({0}) = {2}", i + 1, lower[i],
                               upper[i]);
    }
    return std::nullopt;
}

void Box::close(Options& options) {
    const std::size_t dimensions = lower.size();
    const std::vector<double> spans =
        for_each_variable(options.start_span, "options.InitialSwarmSpan", usual_span, dimensions);
    Numbers start_lower{1, dimensions, lower};
    Numbers start_upper{1, dimensions, upper};
    std::vector<double>& starts = options.starts.cells;
    for (std::size_t i = 0; i < dimensions; ++i) {
        const double span = spans[i];
        if (span <= 0 || std::isinf(span)) refuse("options.InitialSwarmSpan must be finite and above 0");
        const bool is_open_below = std::isinf(lower[i]);
        const bool is_open_above = std::isinf(upper[i]);
        if (is_open_below) start_lower.cells[i] = is_open_above ? -span / 2 : upper[i] - span;
        if (is_open_above) start_upper.cells[i] = start_lower.cells[i] + span;
        double least = start_lower.cells[i];
        double most = start_upper.cells[i];
        for (std::size_t k = i; k < starts.size(); k += dimensions) {
            starts[k] = std::clamp(starts[k], lower[i], upper[i]);
            least = std::min(least, starts[k]);
            most = std::max(most, starts[k]);
        }
        if (is_open_below) closed_sides_.emplace_back(i, lower[i] = least - spans_beyond * span);
        if (is_open_above) closed_sides_.emplace_back(i, upper[i] = most + spans_beyond * span);
    }
    if (start_lower.cells != lower) options.keys.try_emplace("problem.start_lower", start_lower);
    if (start_upper.cells != upper) options.keys.try_emplace("problem.start_upper", start_upper);
    if (!starts.empty()) options.keys["problem.start"] = options.starts;
}

void Box::warn_if_at_open_side(const double* point) const {
    constexpr double near_share = 1e-4;
    if (point == nullptr) return;
    for (const auto& [i, bound] : closed_sides_) {
        if (std::abs(point[i] - bound) > near_share * (upper[i] - lower[i])) continue;
        const std::string text = fmt::format(
            "x({}) has reached {}, where the search along its open side ends. fun may have no minimum; if it "
            "has one, give bounds or raise options.InitialSwarmSpan",
            i + 1, bound);
        return mexWarnMsgIdAndTxt("rookery:openSide", "%s", text.c_str());
    }
}

}  // namespace rookery::matlab
