// What scope.inc and adapter.inc need. An objective file is compiled as
//
//     namespace rookery::NAME { using real = ...; [scope.inc] namespace file { [the file] [adapter.inc] } }
//
// after which rookery::NAME::file::Objective describes it to the launchers.
#pragma once

#include "kernels/core/math.hpp"
#include "kernels/objective/arguments.hpp"
#include "kernels/objective/fold.hpp"
#include "kernels/objective/traits.hpp"

namespace rookery {

/// What a function returns that the objective file has not defined.
struct Undefined {};

template <class Real, class Result>
struct FoldOf {
    using Type = BasicFold<Real, Sum>;
};

template <class Real, class... Operations>
struct FoldOf<Real, BasicFold<Real, Operations...>> {
    using Type = BasicFold<Real, Operations...>;
};

}  // namespace rookery
