// Scores one point of a CEC 2013 function with a team of threads. Every kind of team gives the same bits.
#pragma once

#include "kernels/core/team.hpp"
#include "kernels/objective/arguments.hpp"
#include "kernels/objective/bbob/shapes.hpp"
#include "kernels/objective/cec2013/table.hpp"

namespace rookery::cec2013 {

template <class Real>
class Formula {
  public:
    /// The memory that a team's threads share.
    struct Scratch {
        Real shifted[piece_size];
        Real piece[piece_size + 1];  ///< A term of Rosenbrock's function reads one coordinate further.
    };

    /// The whole team must call it, and every thread gets the value.
    template <class Team>
    static ROOKERY_FN Real value(Team team, BasicVector<Real> x, BasicTable<Real> table, Scratch& scratch) {
        const Real* cells = table.cells();
        Real total = 0;
        for (Index group = 0; group < Index(cells[0]); ++group)
            total +=
                cells[cell_of(group, Field::weight)] * Formula(cells, group).base_value(team, x, scratch);
        return total;
    }

    static ROOKERY_FN Real value(BasicVector<Real> x, BasicTable<Real> table) {
        Scratch scratch;
        return value(SingleThread{}, x, table, scratch);
    }

  private:
    struct Sums {
        Real terms = 0;
        Real ripples = 0;      ///< Only Ackley's function keeps these apart from the terms.
        Real coordinates = 0;  ///< The running sum of Schwefel's function.
    };

    ROOKERY_FN Formula(const Real* cells, Index group)
        : base_(Base(int(cells[cell_of(group, Field::base)]))),
          size_(int(cells[cell_of(group, Field::size)])),
          is_rotated_(cells[cell_of(group, Field::rotation)] != 0),
          rotation_(cells + Index(cells[cell_of(group, Field::rotation)])),
          lists_(cells + Index(cells[cell_of(group, Field::lists)])) {}

    ROOKERY_FN const Real* list(List which) const { return lists_ + int(which) * size_; }

    template <class Team, class Visit>
    static ROOKERY_FN void each(Team team, int count, Visit visit) {
        for (int i = int(team.rank()); i < count; i += int(team.size())) visit(i);
        team.sync();
    }

    template <class Team, class Term>
    static ROOKERY_FN Real sum(Team team, int count, Term term) {
        Real total[1];
        team.sums(total, 1, count, [&](int, Index i) { return term(i); });
        team.sync();
        return total[0];
    }

    template <class Team>
    ROOKERY_FN Real base_value(Team team, const BasicVector<Real>& x, Scratch& scratch) const {
        const int reach = base_ == Base::rosenbrock ? 1 : 0;
        Sums sums;
        for (int first = 0; first < size_ - reach; first += piece_size) {
            const int count = least(piece_size, size_ - reach - first);
            Real* shifted = is_rotated_ ? scratch.shifted : scratch.piece;
            each(team, count + reach, [&](int i) {
                shifted[i] = x[Index(list(List::column)[first + i])] - list(List::shift)[first + i];
            });
            if (is_rotated_) rotate(team, scratch);
            distort(team, first, count, scratch.piece);
            add_terms(team, first, count, scratch.piece, sums);
        }
        if (base_ != Base::ackley) return sums.terms;
        // The mean cosine is 1 less a tenth of the mean ripple. In this form the minimum is exactly 0.
        const Real bowl = 1 - math::exp(Real(-0.2) * math::sqrt(sums.terms / Real(size_)));
        return 20 * bowl + Real(2.718281828459045) * (1 - math::exp(-sums.ripples / Real(10 * size_)));
    }

    /// A lone thread works out a block of coordinates at once, as two strips that stay in its vector
    /// registers.
    template <class Team>
    ROOKERY_FN void rotate(Team team, Scratch& scratch) const {
        constexpr int strips = same_type<Team, SingleThread> ? 2 : 1;
        constexpr int width = same_type<Team, SingleThread> ? rotation_block / strips : 1;
        const int pitch = int(round_up(size_, rotation_block));
        each(team, int(divide_up(size_, Index{strips} * width)), [&](int block) {
            const int first = block * strips * width;
            Real sums[strips][width] = {};
            ROOKERY_UNROLL_SOME_ON_GPU
            for (int j = 0; j < size_; ++j) {
                const Real* column = rotation_ + Index{j} * pitch + first;
                ROOKERY_UNROLL
                for (int strip = 0; strip < strips; ++strip) {
                    ROOKERY_ACROSS_STRIP
                    for (int k = 0; k < width; ++k)
                        sums[strip][k] =
                            math::fma(column[strip * width + k], scratch.shifted[j], sums[strip][k]);
                }
            }
            for (int k = 0; k < strips * width; ++k) scratch.piece[first + k] = sums[k / width][k % width];
        });
    }

    template <class Team>
    ROOKERY_FN void distort(Team team, int first, int count, Real* u) const {
        if (base_ == Base::sphere || base_ == Base::rosenbrock) return;
        each(team, count, [&](int i) { u[i] = bbob::oscillated(u[i]); });
        if (base_ == Base::elliptic) return;
        const Real* ramp = list(List::ramp) + first;
        const Real* scale = list(List::factor) + first;
        each(team, count, [&](int i) { u[i] = scale[i] * bbob::skewed(u[i], Real(0.2) * ramp[i]); });
    }

    template <class Team>
    ROOKERY_FN void add_terms(Team team, int first, int count, Real* u, Sums& sums) const {
        if (base_ == Base::rosenbrock) {
            sums.terms += sum(team, count, [&](Index i) { return bbob::valley(u[i], u[i + 1]); });
            return;
        }
        if (base_ == Base::elliptic) {
            const Real* weight = list(List::factor) + first;
            sums.terms += sum(team, count, [&](Index i) { return weight[i] * math::square(u[i]); });
            return;
        }
        if (base_ == Base::schwefel) {
            for (int i = 0; team.rank() == 0 && i < count; ++i) u[i] = sums.coordinates += u[i];
            team.sync();
        }
        sums.terms += sum(team, count, [&](Index i) { return math::square(u[i]); });
        if (base_ != Base::rastrigin && base_ != Base::ackley) return;
        each(team, count, [&](int i) { u[i] = bbob::ripple(u[i]); });
        (base_ == Base::ackley ? sums.ripples : sums.terms) +=
            sum(team, count, [&](Index i) { return u[i]; });
    }

    Base base_;
    int size_;
    bool is_rotated_;
    const Real* rotation_;
    const Real* lists_;
};

}  // namespace rookery::cec2013
