#include "kernels/algorithms.hpp"

#include "kernels/binary_pso/binary_pso.hpp"
#include "kernels/cooperative/cooperative.hpp"
#include "kernels/cuckoo/cuckoo.hpp"
#include "kernels/de/de.hpp"
#include "kernels/pso/pso.hpp"

namespace rookery {

std::span<const Algorithm> algorithms() {
    static const std::vector<Algorithm> table{
        pso::algorithm(),    de::algorithm(),         cooperative::algorithm(),
        cuckoo::algorithm(), binary_pso::algorithm(),
    };
    return table;
}

}  // namespace rookery
