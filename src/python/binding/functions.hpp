// Python functions in the forms in which a run calls an objective. Each refers to a callable that outlives
// it.
#pragma once

#include "src/api/answer_rows.hpp"
#include "src/problems/caller_inputs.hpp"
#include "src/python/binding/arrays.hpp"
#include "src/python/binding/guard.hpp"

namespace rookery::python {

/// `function` is a HostFunction of rookery/_functions.py. `best` is written while the GIL is held.
std::unique_ptr<PointScorer> make_scorer(nb::handle function, const Problem& problem, Guard& guard,
                                         BestAnswer& best);

void write_gradient(nb::handle gradient, Guard& guard, std::span<const double> point,
                    std::span<double> slopes);

/// Its callable takes the points and a stream, and returns a DLPack capsule. It is destroyed with the GIL
/// held.
class GpuFunction final : public GpuObjective {
  public:
    GpuFunction(nb::handle function, Guard& guard) : function_(function), guard_(guard) {}

    GpuValues score(const GpuPoints& points) override;

    std::size_t values_at_a_point = 1;

  private:
    nb::handle function_;
    Guard& guard_;
    nb::ndarray<nb::ro> values_;
};

}  // namespace rookery::python
