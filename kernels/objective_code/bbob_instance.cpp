#include "kernels/objective_code/bbob_instance.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <numeric>

#include "kernels/cpu/scorer.hpp"
#include "kernels/objective/bbob/shapes.hpp"
#include "kernels/objective_code/bbob_random.hpp"

namespace rookery::bbob {
namespace {

/// This is added to an instance's seed for the rotation that the report calls R. Q has the seed itself.
constexpr Index seed_of_r = 1'000'000;

class InstanceMaker {
  public:
    InstanceMaker(const InstanceId& id, const StopCheck& check_stop)
        : function_(id.function),
          size_(id.dimensions),
          // f4 and f18 are variants of f3 and f17, and share their numbers.
          seed_(function_ - (function_ == 4 || function_ == 18 ? 1 : 0) + 10'000 * id.instance),
          check_stop_(check_stop),
          draws_(check_stop),
          definition_(definition_of(function_)),
          places_(definition_, size_),
          cells_(static_cast<std::size_t>(places_.size)) {}

    Instance make() && {
        cell(Places::function) = function_;
        const double optimum = cell(Places::optimum) = optimum_value();
        std::vector<double> position = draw_centre();
        fill(places_.centre, [&](Index i) { return position[static_cast<std::size_t>(i)]; });
        fill(places_.ramp, [&](Index i) { return ramp(i); });
        fill(places_.scale, [&](Index i) { return scale(i); });
        fill(places_.weight, [&](Index i) { return definition_.peaks > 0 ? 0 : weight(i); });
        if (definition_.has(first_matrix)) fill_matrices();
        if (definition_.peaks > 0) fill_peaks();
        if (is_centred_on_zero()) position = where_rotated_valley_ends();

        // A row then takes about as long as Problem::rough_cost() expects of one.
        constexpr Index columns = Places::widest_block;
        return {{places_.size / columns, columns, std::move(cells_)}, std::move(position), optimum};
    }

  private:
    double& cell(Index place) { return cells_[static_cast<std::size_t>(place)]; }

    void fill(Index place, const std::function<double(Index)>& number) {
        for (Index i = 0; i < size_; ++i) {
            if (i % 65536 == 0) check_stop_();
            cell(place + i) = number(i);
        }
    }

    double ramp(Index i) const { return static_cast<double>(i) / static_cast<double>(size_ - 1); }

    /// Returns an element of the diagonal of the report's Lambda^alpha.
    double stretch(double alpha, Index i) const { return power(alpha, ramp(i) / 2); }

    double side(Index i) const { return cells_[static_cast<std::size_t>(places_.centre + i)] < 0 ? -1 : 1; }

    bool is_centred_on_zero() const { return function_ == 9 || function_ == 19; }

    /// Returns a Cauchy number, rounded to two decimals.
    double optimum_value() const {
        const double hundredths = 1e4 * draws_.normals(1, seed_)[0] / draws_.normals(1, seed_ + 1)[0];
        return std::clamp(std::floor(hundredths + 0.5) / 100, -1000.0, 1000.0);
    }

    /// Returns the width of the box that Gallagher's peaks lie in.
    double peak_range() const { return function_ == 21 ? 10 : 9.8; }

    std::vector<double> draw_centre() const {
        std::vector<double> centre = function_ == 24
                                         ? draws_.normals(size_, seed_)
                                         : draws_.uniforms(size_, seed_ + (function_ == 12 ? seed_of_r : 0));
        for (std::size_t i = 0; i < centre.size(); ++i) centre[i] = centre_from(centre[i], i % 2 == 0);
        return centre;
    }

    double centre_from(double draw, bool is_even) const {
        if (is_centred_on_zero()) return 0;
        if (function_ == 20) return std::copysign(schwefel_optimum / 2, draw - 0.5);
        if (function_ == 24) return std::copysign(lunacek_optimum / 2, draw);
        if (definition_.peaks > 0) return 0.8 * (peak_range() * draw - peak_range() / 2);
        const double on_grid = 8 * std::floor(1e4 * draw) / 1e4 - 4;
        const double usual = on_grid == 0 ? -1e-5 : on_grid;
        if (function_ == 4 && is_even) return std::abs(usual);
        if (function_ == 5) return std::copysign(half_width, usual);
        return function_ == 8 ? 0.75 * usual : usual;
    }

    double scale(Index i) const {
        switch (definition_.shape) {
            case BaseFunction::rastrigin:
                return definition_.has(first_matrix) ? 1 : stretch(10, i);
            case BaseFunction::bueche_rastrigin:
            case BaseFunction::step_ellipsoid:
                return stretch(10, i);
            case BaseFunction::slope:
                return -side(i) * stretch(100, i);
            case BaseFunction::rosenbrock:
            case BaseFunction::griewank_rosenbrock:
                return std::max(1.0, std::sqrt(static_cast<double>(size_)) / 8);
            case BaseFunction::schwefel:
                return 2 * side(i);
            default:
                return 1;
        }
    }

    double weight(Index i) const {
        switch (definition_.shape) {
            case BaseFunction::squares:
                if (function_ == 11) return i == 0 ? 1e6 : 1;
                if (function_ == 12) return i == 0 ? 1 : 1e6;
                return function_ == 1 ? 1 : stretch(1e12, i);
            case BaseFunction::sector:
                return side(i);
            case BaseFunction::step_ellipsoid:
                return stretch(1e4, i);
            case BaseFunction::rosenbrock:
            case BaseFunction::ridge:
            case BaseFunction::schaffers:
            case BaseFunction::griewank_rosenbrock:
                return i == 0 ? 0 : 1;
            case BaseFunction::powers:
                return 4 * ramp(i);
            case BaseFunction::schwefel:
                return stretch(10, i);
            case BaseFunction::katsuura:
                return static_cast<double>(i + 1);
            case BaseFunction::lunacek:
                return 0;
            default:
                return 1;
        }
    }

    /// Returns Lambda^alpha times a matrix. Here and below, matrices are held by their columns.
    Matrix stretched(double alpha, Matrix columns) const {
        for (Index i = 0; i < size_; ++i) {
            const double factor = stretch(alpha, i);
            for (Index j = 0; j < size_; ++j)
                columns.cells[static_cast<std::size_t>(j * size_ + i)] *= factor;
        }
        return columns;
    }

    void put(Index place, const Matrix& columns) {
        for (Index j = 0; j < size_; ++j) std::ranges::copy(columns.row(j), &cell(place + j * places_.width));
    }

    void put_product(Index place, const Matrix& left, const Matrix& right) {
        for (Index j = 0; j < size_; ++j) {
            check_stop_();
            double* column = &cell(place + j * places_.width);
            for (Index k = 0; k < size_; ++k) {
                const double factor = right(j, k);
                for (Index i = 0; i < size_; ++i) column[i] += left(k, i) * factor;
            }
        }
    }

    void fill_matrices() {
        const auto q = [&] { return draws_.rotation(size_, seed_); };
        const Index a = places_.first_matrix;
        const Index b = places_.second_matrix;
        if (is_centred_on_zero() || definition_.peaks > 0) return put(a, q());

        const Matrix r = draws_.rotation(size_, seed_ + seed_of_r);
        switch (function_) {
            case 6:
            case 13:
                return put_product(a, r, stretched(10, q()));
            case 7:
                put(a, q());
                return put(b, r);
            case 12:
                put(a, r);
                return put(b, r);
            case 15:
            case 16:
                put(a, r);
                return put_product(b, r, stretched(function_ == 15 ? 10 : 0.01, q()));
            case 17:
            case 18:
                put(a, r);
                return put(b, stretched(function_ == 17 ? 10 : 1000, q()));
            case 23:
                return put_product(a, r, stretched(100, q()));
            case 24:
                put_product(a, r, stretched(100, q()));
                // Lunacek's function first doubles each coordinate, and mirrors it to the optimum's side.
                for (Index k = 0; k < size_ * places_.width; ++k) cell(a + k) *= 2 * side(k / places_.width);
                return;
            default:
                return put(a, r);
        }
    }

    /// Peak 0 is the optimum, 10 high. The others are from 1.1 to 9.1 high.
    void fill_peaks() {
        const Index peaks = definition_.peaks;
        const auto last = static_cast<double>(peaks - 2);
        const std::vector<double> condition_ranks = draws_.permutation(peaks - 1, seed_);
        const std::vector<double> draws = draws_.uniforms(peaks * size_, seed_);
        for (Index peak = 0; peak < peaks; ++peak) {
            check_stop_();
            const double height = peak == 0 ? 10 : 1.1 + 8 * static_cast<double>(peak - 1) / last;
            cell(places_.weight + peak) = math::clamped_log(10 / height);

            const double first_exponent = function_ == 21 ? 0.5 : 1;
            const double condition =
                power(1000.0, peak == 0 ? first_exponent
                                        : condition_ranks[static_cast<std::size_t>(peak - 1)] / last);
            const std::vector<double> axis_ranks = draws_.permutation(size_, seed_ + 1000 * peak);
            for (Index i = 0; i < size_; ++i) {
                const double exponent =
                    axis_ranks[static_cast<std::size_t>(i)] / static_cast<double>(size_ - 1);
                cell(places_.second_matrix + i * places_.output_width + peak) =
                    power(condition, exponent - 0.5) / static_cast<double>(2 * size_);
            }
            for (Index j = 0; peak > 0 && j < size_; ++j) {
                const double draw = draws[static_cast<std::size_t>(peak * size_ + j)];
                const double from_optimum = peak_range() * draw - peak_range() / 2 - cell(places_.centre + j);
                for (Index i = 0; i < size_; ++i) {
                    cell(places_.peak_centres + i * places_.output_width + peak) +=
                        cell(places_.first_matrix + j * places_.width + i) * from_optimum;
                }
            }
        }
    }

    /// Returns the x at which scale A x + offset is 1 in every coordinate.
    std::vector<double> where_rotated_valley_ends() {
        std::vector<double> position;
        for (Index j = 0; j < size_; ++j) {
            const double* column = &cell(places_.first_matrix + j * places_.width);
            position.push_back(std::accumulate(column, column + size_, 0.0) * (1 - definition_.offset) /
                               scale(j));
        }
        return position;
    }

    int function_;
    Index size_;
    Index seed_;
    const StopCheck& check_stop_;
    Draws draws_;
    Definition definition_;
    Places places_;
    std::vector<double> cells_;
};

}  // namespace

ObjectiveCode code_of(const InstanceId& id) {
    const cpu::Scorers scorers = cpu::builtin_scorers("bbob");
    std::string text = fmt::format(R"(#include <kernels/objective/bbob/evaluator.hpp>
ROOKERY_FN real objective(Vector x, Table data) {{ return bbob::Formula<real, {}, {}>(x, data).value(); }}
)",
                                   id.function, id.dimensions);
    return {{"bbob", std::move(text)}, scorers.in<double>()->traits(), scorers};
}

double bytes_to_make(const InstanceId& id) {
    const Definition definition = definition_of(id.function);
    const auto width = static_cast<double>(id.dimensions) + Places::widest_block;
    // Beside the table's own matrices, R is held while Q is made, which briefly takes three times its size.
    // That also leaves room for a back end's copy of the table.
    const int matrices = definition.has(first_matrix) ? 5 + (definition.has(second_matrix) ? 1 : 0) : 0;
    return sizeof(double) * width * (matrices * width + 4 * definition.peaks + 10);
}

Instance make_instance(const InstanceId& id, const StopCheck& check_stop) {
    return InstanceMaker(id, check_stop).make();
}

}  // namespace rookery::bbob
