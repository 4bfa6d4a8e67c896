// The declarations that scope.inc and adapter.inc need. An objective file is compiled as
//
//     namespace rookery::NAME { using real = ...; [scope.inc] namespace file { [the file] [adapter.inc] } }
//
// after which rookery::NAME::file::Objective describes it to the launchers.
#pragma once

#include "kernels/objective/constraints.hpp"
#include "kernels/objective/fold.hpp"
#include "kernels/objective/later_forms.hpp"
#include "kernels/objective/problem_view.hpp"
#include "kernels/objective/traits.hpp"
#include "kernels/objective/usual_math.hpp"

namespace rookery {

/// problem/wrapping.cpp hides these with the settings of a user's file. They are how nearly an equality must
/// hold, the length of the copy that x.data() may need, and whether the dimensions are known to be few.
inline constexpr double rookery_tolerance = 0;
inline constexpr Index rookery_copied_coordinates = 0;
inline constexpr bool rookery_has_few_dimensions = false;

/// A function returns this type if the objective file has not defined it.
struct Undefined {};

template <class Result>
inline constexpr bool is_defined = !same_type<Result, Undefined>;

/// Stands in for std::declval, which NVRTC lacks.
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
