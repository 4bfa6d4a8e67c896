// What scope.inc and adapter.inc need. An objective file is compiled as
//
//     namespace rookery::NAME { using real = ...; [scope.inc] namespace file { [the file] [adapter.inc] } }
//
// after which rookery::NAME::file::Objective describes it to the launchers.
#pragma once

#include "kernels/objective/fold.hpp"
#include "kernels/objective/problem_view.hpp"
#include "kernels/objective/traits.hpp"
#include "kernels/objective/usual_math.hpp"

namespace rookery {

/// What a function returns that the objective file has not defined.
struct Undefined {};

template <class Result>
inline constexpr bool is_defined = !same_type<Result, Undefined>;

/// For decltype only.
template <class T>
T some();

template <class Real, class Result>
struct FoldOf {
    using Type = BasicFold<Real, Sum>;
};

template <class Real, class... Operations>
struct FoldOf<Real, BasicFold<Real, Operations...>> {
    using Type = BasicFold<Real, Operations...>;
};

}  // namespace rookery
