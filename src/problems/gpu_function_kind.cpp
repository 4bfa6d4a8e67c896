// This kind of problem is a function of the program that embeds Rookery, which scores points on the GPU.
#include "src/problems/caller_inputs.hpp"
#include "src/problems/objectives.hpp"
#include "src/problems/registry.hpp"
#include "src/problems/search_space.hpp"

namespace rookery {
namespace {

constexpr const char* gpu_function_key = "problem.gpu_function";

class GpuFunctionKind final : public ProblemKind {
  public:
    void load(const LoadContext& context) override {
        const CallerInputs* caller = context.inputs.from_caller;
        if (caller == nullptr || caller->gpu_function == nullptr) refuse_missing_function(gpu_function_key);
        if (const auto asked = context.compute.backend; asked && asked != BackendKind::cuda) {
            throw KeyError("compute.backend", std::string("compute.backend = ") + name_of(*asked) +
                                                  ", but the function takes points on a GPU, through CUDA");
        }
        context.compute.backend = BackendKind::cuda;
        ObjectiveCode& objective = context.problem.objective;
        objective.traits = {Form::gpu_batch, 0, false};
        objective.on_gpu = caller->gpu_function;
        // The kernels that move points are templates on an objective, though they never call a whole one.
        objective.source = {"unused", "ROOKERY_FN real objective(Vector, Table) { return 0; }\n"};
        load_search_space(context);
    }

    std::string name(const Parameters& /*parameters*/) const override { return "the caller's function"; }
};

}  // namespace

ProblemKindInfo gpu_function_kind() {
    return {with_objective_keys({{gpu_function_key, KeyType::flag,
                                  "whether a Python function takes points on the GPU; the package sets it"}}),
            make_kind<GpuFunctionKind>, true};
}

}  // namespace rookery
