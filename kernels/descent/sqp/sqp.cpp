#include "kernels/descent/sqp/sqp.hpp"

#include "kernels/descent/sqp/step.hpp"
#include "kernels/islands/instantiate.hpp"
#include "kernels/islands/saved_fields.hpp"

namespace rookery::descent::sqp {
namespace {

template <class Real, class Device>
class Searches final : public Method<Real> {
    using Step = DescendWithinConstraints<Real>;

  public:
    Searches(Device& device, const ConstraintList& constraints, bool may_be_rounded, const Layout& layout,
             const Constants<DescentArrays<Real>>& constants)
        : population_(layout.population),
          tolerance_(static_cast<Real>(constraints.tolerance)),
          may_be_rounded_(may_be_rounded),
          model_size_(Model{layout.dimensions, constraints.size(), {}}.take.used),
          scratch_size_(Scratch{layout.dimensions, constraints.size(), {}}.take.used),
          is_equality_(
              device, constraints.size(),
              [constraints](Index c) { return constraints.is_equality[static_cast<std::size_t>(c)]; }),
          states_(device, layout.members()),
          models_(device, layout.members() * model_size_),
          scratches_(device, layout.members() * scratch_size_),
          descend_(device, Constants<Step>().fix(ROOKERY_FIELD(arrays), constants), {.cost = model_size_}) {}

    void descend(const DescentArrays<Real>& arrays, Range members) const override {
        descend_({arrays,
                  {is_equality_.data(), tolerance_, may_be_rounded_, states_.data(), models_.data(),
                   scratches_.data(), model_size_, scratch_size_}},
                 members);
    }

    void add_state(std::vector<StateArray>& arrays) const override {
        arrays.push_back(StateArray::rows("descent/sqp/model", models_.data(), population_, model_size_));
        add_saved_fields(arrays, "descent/sqp/", states_.data(), population_);
    }

  private:
    Index population_;
    double tolerance_;
    bool may_be_rounded_;
    Index model_size_;
    Index scratch_size_;
    Buffer<Byte> is_equality_;
    Buffer<SearchState> states_;
    Buffer<double> models_;
    Buffer<double> scratches_;
    typename Device::template Teams<Step> descend_;
};

}  // namespace

template <class Real, class Device>
std::unique_ptr<Method<Real>> make_method(Device& device, const Problem& problem, const Layout& layout,
                                          const Constants<DescentArrays<Real>>& constants) {
    return std::make_unique<Searches<Real, Device>>(device, followed_constraints(problem),
                                                    problem.has_batch_objective(), layout, constants);
}

template std::unique_ptr<Method<float>> make_method(cpu::Backend&, const Problem&, const Layout&,
                                                    const Constants<DescentArrays<float>>&);
template std::unique_ptr<Method<double>> make_method(cpu::Backend&, const Problem&, const Layout&,
                                                     const Constants<DescentArrays<double>>&);
template std::unique_ptr<Method<float>> make_method(cuda::Backend&, const Problem&, const Layout&,
                                                    const Constants<DescentArrays<float>>&);
template std::unique_ptr<Method<double>> make_method(cuda::Backend&, const Problem&, const Layout&,
                                                     const Constants<DescentArrays<double>>&);

}  // namespace rookery::descent::sqp
