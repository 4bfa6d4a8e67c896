#pragma once

#include "kernels/objective/arguments.hpp"

namespace rookery::cpu {

/// Calls tradeoffs::Formula, which is compiled apart for the same reason as bbob_value() is.
template <class Real>
void write_tradeoff_values(const BasicVector<Real>& x, const BasicTable<Real>& table,
                           BasicValues<Real>& values);

}  // namespace rookery::cpu
