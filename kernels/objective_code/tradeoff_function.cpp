#include "kernels/objective_code/tradeoff_function.hpp"

#include <fmt/format.h>

#include "kernels/cpu/scorer.hpp"

namespace rookery::tradeoffs {

Index usual_dimensions(Function function, Index objectives) {
    if (has_two_objectives(function)) return function <= Function::zdt3 ? 30 : 10;
    const Index for_the_distance = function == Function::dtlz1 ? 5 : function >= Function::dtlz7 ? 20 : 10;
    return position_coordinates(function, objectives) + for_the_distance;
}

std::vector<double> side_of(Function function, Index dimensions, int direction) {
    std::vector<double> side;
    for (Index i = 0; i < dimensions; ++i) {
        const double upper = function == Function::wfg4 ? static_cast<double>(2 * i + 2) : 1;
        side.push_back(function == Function::zdt4 && i > 0 ? 5 * direction : direction > 0 ? upper : 0);
    }
    return side;
}

ObjectiveCode code_of(Function function) {
    const cpu::Scorers scorers = cpu::builtin_scorers("tradeoffs");
    return {.source = {"tradeoffs", fmt::format(R"(#include <kernels/objective/tradeoffs.hpp>
ROOKERY_FN void objectives(Vector x, Table, Values& f) {{
    tradeoffs::Formula<real>(tradeoffs::Function({}), x, f).write();
}}
)",
                                                static_cast<int>(function))},
            .traits = scorers.in<double>()->traits(),
            .scorers = scorers};
}

Matrix table_of(Function function) { return {1, 1, {static_cast<double>(static_cast<int>(function))}}; }

}  // namespace rookery::tradeoffs
