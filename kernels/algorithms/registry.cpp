#include "kernels/algorithms/registry.hpp"

#include "kernels/algorithms/binary_pso/binary_pso.hpp"
#include "kernels/algorithms/cma/cma.hpp"
#include "kernels/algorithms/cooperative/cooperative.hpp"
#include "kernels/algorithms/coordinate/coordinate.hpp"
#include "kernels/algorithms/cuckoo/cuckoo.hpp"
#include "kernels/algorithms/de/de.hpp"
#include "kernels/algorithms/decomposition/decomposition.hpp"
#include "kernels/algorithms/hopping/hopping.hpp"
#include "kernels/algorithms/nsga/nsga.hpp"
#include "kernels/algorithms/pso/pso.hpp"

namespace rookery {

std::span<const Algorithm> algorithms() {
    static const std::vector<Algorithm> table{
        pso::algorithm(),
        de::algorithm(),
        cooperative::algorithm(),
        cuckoo::algorithm(),
        cma::algorithm(),
        hopping::algorithm(),
        coordinate::algorithm(),
        decomposition::algorithm(),
        binary_pso::algorithm(),
        nsga::nsga2(),
        nsga::nsga3(),
    };
    return table;
}

}  // namespace rookery
