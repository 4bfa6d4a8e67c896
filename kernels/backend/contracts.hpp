// What each launcher requires of its step. Every back end checks these concepts on the host, so a faulty step
// fails the build, and not a later run on a GPU. Device code does not include this file.
#pragma once

#include <concepts>
#include <type_traits>

#include "kernels/backend/mover.hpp"

namespace rookery {

/// A step is copied byte for byte to the GPU, whose compiler must be told the header that defines it. So
/// every step declares `static constexpr const char* header = __FILE__;`.
template <class Step>
concept KernelStep =
    std::is_trivially_copyable_v<Step> && std::same_as<decltype(Step::header), const char* const>;

/// Each calls step(item) for every item.
template <class Step>
concept ItemStep = KernelStep<Step> && std::invocable<const Step&, Index>;

/// No objective has this type, so only a step that is generic in its objective accepts it.
struct AnyObjective {};

/// EachScoring calls step(objective, item) for every item. See objective/objective_ref.hpp.
template <class Step>
concept ScoringStep = KernelStep<Step> && std::floating_point<typename Step::Real> &&
    std::invocable<const Step&, const AnyObjective&, Index>;

/// No team has this type, so only a step that is generic in its team accepts it.
struct AnyTeam {};

/// Teams calls step(team, item, scratch) for every item. See core/team.hpp.
template <class Step>
concept TeamStep = KernelStep<Step> && std::invocable<const Step&, AnyTeam, Index, Byte*>;

// clang-format off
/// Search finds the first of a segment's candidates in the total order of first_of(), and passes it to
/// found(). The sentinel comes after every candidate in that order.
template <class Step>
concept SearchStep = KernelStep<Step> && requires(const Step step, Index segment, Index i) {
    requires std::is_trivially_copyable_v<decltype(step.sentinel())>;
    { step.candidate(segment, i) } -> std::same_as<decltype(step.sentinel())>;
    { step.first_of(step.sentinel(), step.sentinel()) } -> std::same_as<decltype(step.sentinel())>;
    step.found(segment, step.sentinel());
};

/// Evaluator runs a mover. backend/mover.hpp says what each of these members means.
template <class Step>
concept MoverStep = KernelStep<Step> && std::floating_point<typename Step::Real> &&
    requires(const Step mover, Index member, typename Step::Row row, Coordinate<typename Step::Real> at,
             const typename Step::Real (&in)[Step::reads], typename Step::Real (&out)[Step::writes],
             Outcome<typename Step::Real> outcome, void (&body)(const Step&)) {
    requires std::same_as<decltype(Step::purpose), const Purpose>;
    requires std::same_as<decltype(Step::spare_purpose), const Purpose>;
    requires std::same_as<decltype(Step::problem), ProblemView<typename Step::Real>>;
    requires std::same_as<decltype(Step::random_key), RandomKey>;
    requires std::same_as<decltype(row.in), const typename Step::Real* [Step::reads]>;
    requires std::same_as<decltype(row.out), typename Step::Real* [Step::writes]>;
    { mover.needs_spare() } -> std::same_as<bool>;
    { mover.may_leave() } -> std::same_as<bool>;
    { mover.active(member) } -> std::same_as<bool>;
    { mover.open(member) } -> std::same_as<typename Step::Row>;
    { mover.candidate(member) } -> std::convertible_to<const typename Step::Real*>;
    mover.step(row, at, in, out);
    mover.accept(member, outcome);
    mover.with_options_fixed(body);
};
// clang-format on

}  // namespace rookery
