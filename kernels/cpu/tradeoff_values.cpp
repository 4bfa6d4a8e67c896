#include "kernels/cpu/tradeoff_values.hpp"

#include "kernels/cpu/processor.hpp"
#include "kernels/objective/tradeoffs.hpp"

namespace rookery::cpu {

template <class Real>
void write_tradeoff_values(const BasicVector<Real>& x, const BasicTable<Real>& table,
                           BasicValues<Real>& values) {
    static const Simd simd = widest_simd();
    const auto function = static_cast<tradeoffs::Function>(static_cast<int>(table(0, 0)));
    with_fma(simd, [&] { tradeoffs::Formula<Real>(function, x, values).write(); });
}

template void write_tradeoff_values(const BasicVector<float>&, const BasicTable<float>&, BasicValues<float>&);
template void write_tradeoff_values(const BasicVector<double>&, const BasicTable<double>&,
                                    BasicValues<double>&);

}  // namespace rookery::cpu
