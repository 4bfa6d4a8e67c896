#pragma once

#include "kernels/objective/arguments.hpp"

namespace rookery::cpu {

/// Calls bbob::Formula. It is compiled apart, since a scorer would inline it in each of its loops, for each
/// vector width, and that takes over a minute.
template <class Real>
Real bbob_value(const BasicVector<Real>& x, const BasicTable<Real>& table);

}  // namespace rookery::cpu
