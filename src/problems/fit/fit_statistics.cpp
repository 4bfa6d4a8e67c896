#include "src/problems/fit/fit_statistics.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <cmath>

#include "src/problems/fit/covariance.hpp"
#include "src/problems/names.hpp"

namespace rookery {
namespace {

/// The work of the covariance grows with the cube of the parameters.
constexpr Index most_parameters_with_errors = 500;

class FitAnalysis {
  public:
    FitAnalysis(const Problem& problem, const FitRules& rules, const Result& result)
        : problem_(problem), rules_(rules), result_(result) {
        // A parameter on a bound, or one that moves in steps, has no normal error. The others' errors are
        // those that hold while it stays where it is.
        for (Index i = 0; problem.dimensions <= most_parameters_with_errors && i < problem.dimensions; ++i) {
            const Scale<double> scale = problem.scale(i);
            if (scale.lower < scale.upper && !scale.integer &&
                !std::ranges::binary_search(result.at_bounds, i))
                free_.push_back(static_cast<std::size_t>(i));
        }
        is_rough_.resize(free_.size());
    }

    Fit analyse(ResidualSampler& sampler) && {
        constexpr Index most_numbers_at_once = Index{1} << 22;
        const Index count = sampler.count_at(result_.best_position);
        const Index at_once = greatest<Index>(most_numbers_at_once / problem_.dimensions, 1);
        JacobianTriangle triangle(free_.size());
        for (Index first = 0; first < count; first += at_once)
            gather(sampler.block_at(result_.best_position, {first, least(at_once, count - first)}), triangle);
        if (std::ranges::all_of(fit_.modelled, [](double x) { return std::isnan(x); })) fit_.modelled = {};
        if (weighted_count_ == 0) fit_.sigmas = {};

        InverseCurvature inverse = triangle.inverse(sampler.resolution());
        fit_.degrees_of_freedom = fit_.residual_count - static_cast<Index>(inverse.rank);
        fit_.mean_square = fit_.degrees_of_freedom > 0
                               ? squares_ / static_cast<double>(fit_.degrees_of_freedom)
                               : std::nan("");
        if (problem_.dimensions > most_parameters_with_errors) {
            fit_.warnings.push_back(fmt::format("standard errors are found for up to {} parameters",
                                                most_parameters_with_errors));
        } else {
            fill_in_errors(inverse, variance());
        }
        return std::move(fit_);
    }

  private:
    void gather(const ResidualBlock& block, JacobianTriangle& triangle) {
        std::vector<double> row(free_.size());
        for (Index k = 0; const auto& [weighted, difference, modelled, sigma] : block.records) {
            const std::span<const double> slopes = block.jacobian.row(k++);
            const bool is_idle = problem_.objective.traits.form == Form::parts && weighted == 0 &&
                                 std::ranges::all_of(slopes, [](double slope) { return slope == 0; });
            const bool counts =
                !std::isnan(difference) &&
                (rules_.counts_row ? rules_.counts_row(std::ssize(fit_.residuals)) : !is_idle);
            fit_.residuals.push_back(counts ? difference : std::nan(""));
            fit_.modelled.push_back(modelled);
            fit_.sigmas.push_back(sigma == 0 ? std::nan("") : std::abs(sigma));
            if (!counts) continue;
            ++fit_.residual_count;
            weighted_count_ += sigma != 0 ? 1 : 0;
            const LossAt<double> loss = loss_at(rules_.loss, rules_.loss_scale, weighted);
            squares_ += weighted * weighted;
            influence_squares_ += loss.influence * loss.influence;
            curvatures_ += loss.curvature;
            curvature_squares_ += loss.curvature * loss.curvature;
            for (std::size_t j = 0; j < free_.size(); ++j) {
                if (!std::isfinite(slopes[free_[j]])) is_rough_[j] = true;
                row[j] = is_rough_[j] ? 0 : slopes[free_[j]];
            }
            triangle.add_row(row);
        }
    }

    /// Returns the factor that turns the inverse of J^T J into the covariance, or NaN with a warning.
    double variance() {
        const auto count = static_cast<double>(fit_.residual_count);
        const auto freedom = static_cast<double>(fit_.degrees_of_freedom);
        if (weighted_count_ == fit_.residual_count && rules_.loss == Loss::squares) {
            warn_of_scatter(freedom);
            return 1;
        }
        if (freedom <= 0 || curvatures_ <= 0) {
            fit_.warnings.emplace_back(freedom <= 0 ? "there are no more measurements than parameters, so "
                                                      "nothing is left to estimate errors from"
                                                    : "most residuals are beyond problem.loss_scale, so no "
                                                      "errors can be estimated; raise it");
            return std::nan("");
        }
        // This is Huber's estimate (Robust Statistics, section 7.6). For squares it is their mean.
        const double mean = curvatures_ / count;
        const double correction =
            1 + (count - freedom) / count * (curvature_squares_ / count / (mean * mean) - 1);
        return correction * correction * influence_squares_ / freedom / (mean * mean);
    }

    /// By Wilson and Hilferty, the cube root of a reduced chi-square is nearly normal.
    void warn_of_scatter(double freedom) {
        const double spread = 2 / (9 * freedom);
        const double deviations = (std::cbrt(fit_.mean_square) - 1 + spread) / std::sqrt(spread);
        if (!(std::abs(deviations) > 4)) return;
        fit_.warnings.push_back(
            fmt::format("the residuals are {:.3g} times as large as the given standard deviations lead one "
                        "to expect. The standard errors rest on those, so check them and the model",
                        std::sqrt(fit_.mean_square)));
    }

    void fill_in_errors(InverseCurvature& inverse, double variance) {
        const auto size = static_cast<std::size_t>(problem_.dimensions);
        fit_.standard_errors.assign(size, std::nan(""));
        fit_.covariance = fit_.correlations = std::vector(size, fit_.standard_errors);
        std::vector<std::string> lost;
        std::vector<std::string> weak;
        for (std::size_t a = 0; a < free_.size(); ++a) {
            if (is_rough_[a]) inverse.matrix[a][a] = std::nan("");
        }
        for (std::size_t a = 0; a < free_.size(); ++a) {
            const std::size_t i = free_[a];
            const double own = inverse.matrix[a][a];
            for (std::size_t b = 0; b < free_.size(); ++b) {
                const double correlation =
                    inverse.matrix[a][b] / (std::sqrt(own) * std::sqrt(inverse.matrix[b][b]));
                if (std::isnan(correlation)) continue;
                fit_.correlations[i][free_[b]] = a == b ? 1 : std::clamp(correlation, -1.0, 1.0);
                fit_.covariance[i][free_[b]] = variance * inverse.matrix[a][b];
            }
            const double error = fit_.standard_errors[i] = std::sqrt(variance * own);
            const double value = std::abs(result_.best_position[i]);
            const std::string name = name_in_a_message(problem_.names, i);
            if (std::isnan(own)) lost.push_back(name);
            // An error above the value is usual for an offset near 0, so that alone is no sign.
            if (error > value && (inverse.inflation[a] > 100 || (value > 0 && error > 1e4 * value)))
                weak.push_back(name);
        }
        if (!lost.empty()) {
            fit_.warnings.push_back(
                fmt::format("the data do not determine {}: other values fit as well, so no standard error is "
                            "given. Fix a parameter, or simplify the model",
                            fmt::join(lost, ", ")));
        }
        if (!weak.empty()) {
            fit_.warnings.push_back(
                fmt::format("the data barely determine {}: the standard error is above the value, and is "
                            "only a rough guide",
                            fmt::join(weak, ", ")));
        }
    }

    const Problem& problem_;
    const FitRules& rules_;
    const Result& result_;
    std::vector<std::size_t> free_;
    std::vector<bool> is_rough_;  ///< It marks each free parameter with a derivative that is not finite.
    Index weighted_count_ = 0;
    double squares_ = 0;
    double influence_squares_ = 0;
    double curvatures_ = 0;
    double curvature_squares_ = 0;
    Fit fit_;
};

}  // namespace

Fit fit_statistics(ResidualSampler& sampler, const Problem& problem, const FitRules& rules,
                   const Result& result) {
    return FitAnalysis(problem, rules, result).analyse(sampler);
}

}  // namespace rookery
