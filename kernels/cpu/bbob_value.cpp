#include "kernels/cpu/bbob_value.hpp"

#include "kernels/cpu/processor.hpp"
#include "kernels/objective/bbob/evaluator.hpp"

namespace rookery::cpu {

template <class Real>
Real bbob_value(const BasicVector<Real>& x, const BasicTable<Real>& table) {
    static const Simd simd = widest_simd();
    return with_fma(simd, [&] { return bbob::Formula<Real>(x, table).value(); });
}

template float bbob_value(const BasicVector<float>&, const BasicTable<float>&);
template double bbob_value(const BasicVector<double>&, const BasicTable<double>&);

}  // namespace rookery::cpu
