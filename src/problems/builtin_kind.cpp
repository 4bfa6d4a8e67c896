#include "src/problems/builtin_kind.hpp"

#include "src/problems/objectives.hpp"
#include "src/problems/registry.hpp"
#include "src/problems/table_keys.hpp"

namespace rookery {
namespace {

std::unique_ptr<ProblemKind> make_builtin_kind(const Parameters& parameters) {
    const Builtin& function = *find_builtin(parameters.text("problem.name"));
    switch (function.suite) {
        case Suite::bbob:
            return make_bbob_kind(function);
        case Suite::cec2013:
            return make_cec2013_kind(function);
        case Suite::tradeoffs:
            return make_tradeoff_kind(function);
        case Suite::none:
            break;
    }
    return make_classic_kind(function);
}

}  // namespace

void BuiltinKind::load(const LoadContext& context) {
    const Parameters& parameters = context.parameters;
    for (const Key& key : table_option_keys())
        refuse_idle_key(parameters, key.name, "a table in problem.data");
    if (!takes("problem.instance"))
        refuse_idle_key(parameters, "problem.instance", "a bbob function or a knapsack");
    if (!takes("problem.objectives") && parameters.has("problem.objectives"))
        throw KeyError("problem.objectives",
                       fmt::format("problem.objectives is set, but {} has one objective", builtin_.name));
    if (!takes("problem.data"))
        refuse_idle_key(parameters, "problem.data", "a CEC 2013 function or an objective of your own");
    load_function(context);
}

void BuiltinKind::set_usual_bounds(Parameters& parameters) const {
    parameters.set_default("problem.lower", -builtin_.half_width);
    parameters.set_default("problem.upper", builtin_.half_width);
}

ProblemKindInfo builtin_kind() {
    std::vector<std::string> names;
    for (const Builtin& builtin : builtins()) names.emplace_back(builtin.name);
    return {with_objective_keys(
                {Key::optional_choice("problem.name", "a built-in function", names),
                 {.name = "problem.shift",
                  .type = KeyType::path,
                  .meaning = "moves a built-in's optimum to the point in this file, or to a `random` one",
                  .keyword = "random"},
                 instance_key(),
                 data_key()}),
            make_builtin_kind};
}

}  // namespace rookery
