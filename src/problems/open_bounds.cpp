#include "src/problems/open_bounds.hpp"

#include <algorithm>
#include <cmath>

#include "src/readers/text.hpp"

namespace rookery {
namespace {

/// Returns where to start within the given span. It reaches well past a bound that lies beyond the likely
/// sizes.
LikelySize::Span likely_span(const LikelySize& size, LikelySize::Span given) {
    const double reach = size.typical * size.factor;
    const bool has_start = size.start && size.start->lower < given.upper && size.start->upper > given.lower;
    const auto [lower, upper] =
        has_start ? *size.start
                  : LikelySize::Span{std::min(-reach, 100 * given.upper), std::max(reach, 100 * given.lower)};
    return {std::clamp(lower, given.lower, given.upper), std::clamp(upper, given.lower, given.upper)};
}

/// A bound of 0 only chooses a sign, so a tighter one, such as the shortest period, still holds.
double within_zero(double bound, int direction) { return bound * direction < 0 ? bound : 0; }

class OpenBox {
  public:
    OpenBox(const LoadContext& context, std::vector<LikelySize> sizes)
        : context_(context),
          problem_(context.problem),
          names_(context.parameters.find<std::vector<std::string>>("problem.names")
                     .value_or(std::vector<std::string>{})),
          knows_sizes_(!sizes.empty()),
          sizes_(std::move(sizes)),
          largest_(context.compute.precision == Precision::single ? 1e30 : 1e300) {
        sizes_.resize(names_.size(), {1, 1e6});
        for (LikelySize& size : sizes_)
            size.typical = std::clamp(size.typical, 1e3 / largest_, largest_ / 1e7);
    }

    void load(const std::function<void(const LoadContext&)>& load_closed) const {
        Parameters closed = context_.parameters;
        const std::vector<bool> open_below = close_side("problem.lower", -1, closed);
        const std::vector<bool> open_above = close_side("problem.upper", +1, closed);
        load_closed(
            {closed, context_.inputs, problem_, context_.compute, context_.warnings, context_.check_stop});
        for (const auto& [key, value] : closed.all()) {
            if (key != "problem.lower" && key != "problem.upper") context_.parameters.set_default(key, value);
        }

        std::vector<double> start_lower;
        std::vector<double> start_upper;
        std::vector<double> feet;
        for (std::size_t k = 0; k < names_.size(); ++k) {
            const auto i = static_cast<Index>(k);
            const LikelySize::Span given{problem_.start_lower[i], problem_.start_upper[i]};
            const LikelySize::Span likely = likely_span(sizes_[k], given);
            start_lower.push_back(open_below[k] && !closed.has("problem.start_lower") ? likely.lower
                                                                                      : given.lower);
            start_upper.push_back(open_above[k] && !closed.has("problem.start_upper") ? likely.upper
                                                                                      : given.upper);
            feet.push_back(foot_of(k, open_below[k] || open_above[k]));
        }
        problem_.start_lower = Coordinates(std::move(start_lower));
        problem_.start_upper = Coordinates(std::move(start_upper));
        if (std::ranges::max(feet) > 0) problem_.feet = std::move(feet);
    }

  private:
    /// Returns the user's bound, or NaN if it is in a list or a file.
    std::optional<double> given_bound(std::size_t k, int direction) const {
        const Parameters& given = context_.parameters;
        const std::string side = direction < 0 ? "problem.lower" : "problem.upper";
        if (!given.has(side)) return given.find<double>(side + "." + names_[k]);
        const auto* number = std::get_if<double>(&given.at(side));
        return number != nullptr ? *number : std::nan("");
    }

    /// Returns the bound that keeps a wave's aliases out, or infinity. It would hide some waves altogether
    /// if the user's bound on the other side had cut past 0.
    double limit_against_aliases(std::size_t k, int direction) const {
        if (!sizes_[k].bounds) return HUGE_VAL;
        const double limit = direction < 0 ? sizes_[k].bounds->lower : sizes_[k].bounds->upper;
        const auto other = given_bound(k, -direction);
        const bool has_room = !other || (*other * direction <= 0 && *other * direction < limit * direction);
        return has_room ? limit : HUGE_VAL;
    }

    bool is_on_a_log_scale(std::size_t k) const {
        if (!context_.parameters.has("problem.log")) return false;
        const Value& listed = context_.parameters.at("problem.log");
        if (const auto* names = std::get_if<std::vector<std::string>>(&listed))
            return std::ranges::count(*names, names_[k]) > 0;
        const auto* indices = std::get_if<std::vector<double>>(&listed);
        return indices != nullptr && std::ranges::count(*indices, static_cast<double>(k)) > 0;
    }

    /// Returns which coordinates have no bound on this side.
    std::vector<bool> close_side(const std::string& side, int direction, Parameters& closed) const {
        std::vector<bool> is_open(names_.size(), !closed.has(side));
        std::vector<double> bounds;
        for (std::size_t k = 0; k < sizes_.size(); ++k) {
            const double bound = limit_against_aliases(k, direction);
            if (std::isfinite(bound)) is_open[k] = false;
            bounds.push_back(std::isfinite(bound) ? bound
                                                  : direction * std::min(1e20 * sizes_[k].typical, largest_));
        }
        for (const auto& [key, value] : context_.parameters.all()) {
            if (!key.starts_with(side + ".")) continue;
            if (closed.has(side))
                throw KeyError(key,
                               fmt::format("{} and {} are both set; give the bounds in one way", key, side));
            const auto name = std::ranges::find(names_, key.substr(side.size() + 1));
            if (name == names_.end() || name->find('.') != std::string::npos) {
                throw KeyError(key, fmt::format("{} names no parameter; {}", key,
                                                names_.empty() ? "set problem.names"
                                                               : "they are " + listed_names(names_)));
            }
            const auto k = static_cast<std::size_t>(name - names_.begin());
            const double given = std::get<double>(value);
            bounds[k] = given == 0 ? within_zero(bounds[k], direction) : given;
            is_open[k] = false;
        }
        for (std::size_t k = 0; k < names_.size(); ++k) {
            if (closed.has("problem.choices." + names_[k])) is_open[k] = false;
            if (is_open[k] && closed.has("problem.steps." + names_[k])) refuse_open_steps(k);
            if (is_open[k] && direction < 0 && is_on_a_log_scale(k)) {
                throw KeyError("problem.log",
                               fmt::format("problem.log: {} needs a lower bound above 0; an "
                                           "open side is searched over many orders of magnitude anyway",
                                           in_quotes(names_[k])));
            }
        }
        if (closed.has(side) && closed.at(side) == Value(0.0) && knows_sizes_) {
            for (double& bound : bounds) bound = within_zero(bound, direction);
            closed.set(side, bounds);
        }
        if (!names_.empty()) closed.set_default(side, bounds);
        return is_open;
    }

    [[noreturn]] void refuse_open_steps(std::size_t k) const {
        throw InputError(
            fmt::format("{} moves in steps, so it needs both of its bounds", in_quotes(names_[k])));
    }

    /// Between two bounds, the scale is even up to the typical size, so it differs only where they are wide.
    double foot_of(std::size_t k, bool is_open) const {
        const Scale<double> scale = problem_.scale(static_cast<Index>(k));
        if (scale.integer && is_open) refuse_open_steps(k);
        if (scale.integer || scale.logarithmic || (!is_open && !knows_sizes_)) return 0;
        return std::max(sizes_[k].typical / (is_open && !sizes_[k].start ? sizes_[k].factor : 1),
                        std::max(-scale.lower, scale.upper) / largest_);
    }

    const LoadContext& context_;
    Problem& problem_;
    std::vector<std::string> names_;
    bool knows_sizes_;
    std::vector<LikelySize> sizes_;
    double largest_;
};

}  // namespace

const std::vector<Key>& named_bound_keys() {
    static const std::vector<Key> keys{{"problem.lower.NAME", KeyType::number,
                                        "one parameter's lower bound, in place of problem.lower (none)"},
                                       {"problem.upper.NAME", KeyType::number,
                                        "one parameter's upper bound, in place of problem.upper (none)"}};
    return keys;
}

bool has_named_bounds(const Parameters& parameters) {
    return std::ranges::any_of(parameters.all(), [](const auto& entry) {
        return find_key(named_bound_keys(), entry.first) != nullptr;
    });
}

void load_with_open_bounds(const LoadContext& context, std::vector<LikelySize> sizes,
                           const std::function<void(const LoadContext&)>& load) {
    OpenBox(context, std::move(sizes)).load(load);
}

}  // namespace rookery
