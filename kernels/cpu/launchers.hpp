// The CPU's loops around steps other than movers.
#pragma once

#include <numeric>

#include "kernels/backend/constants.hpp"
#include "kernels/backend/contracts.hpp"
#include "kernels/backend/sort_key.hpp"
#include "kernels/cpu/backend.hpp"
#include "kernels/cpu/differentiator.hpp"
#include "kernels/cpu/scorer.hpp"
#include "kernels/problem/problem.hpp"

namespace rookery::cpu {

/// Calls step(i) for each item, in any order.
template <class Step>
class Backend::Each {
    static_assert(ItemStep<Step>);

  public:
    Each(Backend& backend, const Constants<Step>& /*constants*/) : backend_(backend) {}

    void operator()(const Step& step, Range items) const {
        backend_.share_out(items, 1, [&](Range mine) {
            with_fma(backend_.simd(), [&] {
                for (Index i = mine.first; i < mine.end(); ++i) step(i);
            });
        });
    }

  private:
    Backend& backend_;
};

/// Calls step(objective, i) for each item, in any order. See objective/objective_ref.hpp. Once the back end
/// skips scoring, the remaining items are left out.
template <class Step>
class Backend::EachScoring {
    static_assert(ScoringStep<Step>);
    using Real = typename Step::Real;

  public:
    EachScoring(Backend& backend, const Constants<Step>& /*constants*/, const ObjectiveCode& objective,
                const std::vector<int>& /*sizes*/ = {})
        : backend_(backend),
          objective_{objective.scorers.in<Real>(), backend.simd()},
          items_between_tests_(objective.traits.form == Form::term ? 64 : 1) {}

    void operator()(const Step& step, Range items) const {
        constexpr Index rough_cost = 64;
        backend_.share_out(items, rough_cost, [&](Range mine) {
            with_fma(objective_.simd, [&] {
                for (Index i = mine.first; i < mine.end() && !backend_.skips_scoring();) {
                    for (const Index end = least(i + items_between_tests_, mine.end()); i < end; ++i)
                        step(objective_, i);
                }
            });
        });
    }

  private:
    struct ScorerRef {
        const Scorer<Real>* scorer;
        Simd simd;

        Partial<Real> identity() const { return scorer->identity(); }
        Partial<Real> joined(const Partial<Real>& a, const Partial<Real>& b) const {
            return scorer->joined(a, b);
        }
        Partial<Real> fold_terms(const ProblemView<Real>& problem, const Real* values, Range terms) const {
            return scorer->fold_terms(simd, problem, values, terms);
        }
        Real finished(const ProblemView<Real>& problem, const Partial<Real>& total) const {
            return scorer->finished(simd, problem, total);
        }
        Score<Real> score(const ProblemView<Real>& problem, const Real* row,
                          const Overlay<Real>& overlay) const {
            return scorer->score(simd, problem, row, overlay);
        }
    };

    Backend& backend_;
    ScorerRef objective_;
    Index items_between_tests_;
};

/// Calls step(team, i, scratch) for each item, in any order. See core/team.hpp. Each team has its own scratch
/// memory, whose initial contents are undefined.
template <class Step>
class Backend::Teams {
    static_assert(TeamStep<Step>);

  public:
    Teams(Backend& backend, const Constants<Step>& /*constants*/, TeamNeeds needs)
        : backend_(backend), needs_(needs) {
        ROOKERY_ASSERT(needs.scratch_bytes % 16 == 0);
    }

    void operator()(const Step& step, Range items) const {
        // Threads would mostly wait for each other, so such work stays on one.
        backend_.share_out(items, needs_.waits ? 0 : needs_.cost, [&](Range mine) {
            std::vector<Byte> scratch(static_cast<std::size_t>(needs_.scratch_bytes));
            with_fma(backend_.simd(), [&] {
                const Step own = step;  // No store can alias a local copy, so its fields stay in registers.
                for (Index i = mine.first; i < mine.end(); ++i) own(SingleThread{}, i, scratch.data());
            });
        });
    }

  private:
    Backend& backend_;
    TeamNeeds needs_;
};

/// Finds the first of each segment's `length` candidates. SearchStep in backend/contracts.hpp describes the
/// step.
template <class Step>
class Backend::Search {
    static_assert(SearchStep<Step>);

  public:
    Search(Backend& backend, const Constants<Step>& /*constants*/, Index /*segments*/, Index length)
        : backend_(backend), length_(length) {}

    void operator()(const Step& step, Range segments) const {
        backend_.share_out(segments, length_, [&](Range mine) {
            for (Index segment = mine.first; segment < mine.end(); ++segment) {
                auto winner = step.sentinel();
                for (Index i = 0; i < length_; ++i)
                    winner = step.first_of(winner, step.candidate(segment, i));
                step.found(segment, winner);
            }
        });
    }

  private:
    Backend& backend_;
    Index length_;
};

/// Finds the gradients that a request wants at some of its points. The objective's derivatives must be exact.
template <class Real>
class Backend::Differentiate {
    using Request = derivative::GradientRequest<Real>;

  public:
    Differentiate(Backend& backend, const Constants<Request>& /*constants*/, const Problem& problem)
        : backend_(backend), differentiator_(problem.objective.derivatives.on_cpu.in<Real>()) {}

    void operator()(const Request& request, Range points) const {
        backend_.share_out(items_of(points, request.segments), work_for_a_thread, [&](Range mine) {
            for (Index item = mine.first; item < mine.end() && !backend_.skips_scoring(); ++item)
                differentiator_->write_gradient(backend_.simd(), request, item);
        });
    }

  private:
    Backend& backend_;
    const Differentiator<Real>* differentiator_;
};

/// Turns each segment of `length` numbers into its running sums.
class Scan {
  public:
    Scan(Backend& /*backend*/, Index length) : length_(length) {}

    void operator()(Word64* numbers, Range segments) const {
        for (Index segment = segments.first; segment < segments.end(); ++segment) {
            Word64* first = numbers + segment * length_;
            std::inclusive_scan(first, first + length_, first);
        }
    }

  private:
    Index length_;
};

/// Sorts each segment of `length` keys, and writes at least its first `wanted` keys to `to`. It may reorder
/// the keys in `from`.
class Sort {
  public:
    Sort(Backend& backend, Index /*segments*/, Index length, Index wanted)
        : backend_(backend), length_(length), wanted_(wanted) {
        ROOKERY_ASSERT(wanted <= length);
    }

    void operator()(SortKey* from, SortKey* to, Range segments) const;

  private:
    Backend& backend_;
    Index length_;
    Index wanted_;
};

}  // namespace rookery::cpu
