// The built-in functions that have several objectives.
#include <algorithm>

#include "kernels/objective_code/tradeoff_function.hpp"
#include "src/problems/builtin_kind.hpp"
#include "src/problems/objectives.hpp"
#include "src/problems/search_space.hpp"

namespace rookery {
namespace {

/// A list of bounds or of names gives the dimensions, as it does for any problem.
Index tradeoff_dimensions(const Parameters& parameters, Index usual) {
    if (parameters.has("problem.dimensions")) return parameters.integer("problem.dimensions");
    for (const char* key : {"problem.lower", "problem.upper"}) {
        const auto* list =
            parameters.has(key) ? std::get_if<std::vector<double>>(&parameters.at(key)) : nullptr;
        if (list != nullptr) return std::ssize(*list);
    }
    const auto names = parameters.find<std::vector<std::string>>("problem.names");
    return names ? std::ssize(*names) : usual;
}

class TradeoffKind final : public BuiltinKind {
  public:
    using BuiltinKind::BuiltinKind;

  private:
    bool takes(std::string_view key) const override { return key == "problem.objectives"; }

    void load_function(const LoadContext& context) override {
        Parameters& parameters = context.parameters;
        const auto function = static_cast<tradeoffs::Function>(builtin().number_in_suite);
        parameters.set_default("problem.objectives",
                               std::vector{std::to_string(tradeoffs::usual_objectives(function))});
        const Index objectives = std::ssize(objective_names(parameters));
        if (tradeoffs::has_two_objectives(function) && objectives != 2)
            throw KeyError("problem.objectives", fmt::format("problem.objectives gives {}, but {} has 2",
                                                             objectives, builtin().name));

        const Index dimensions =
            tradeoff_dimensions(parameters, tradeoffs::usual_dimensions(function, objectives));
        if (const Index fewest = tradeoffs::position_coordinates(function, objectives) + 1;
            dimensions < fewest) {
            throw KeyError("problem.dimensions",
                           fmt::format("problem.dimensions = {}, but {} with {} objectives needs at least {}",
                                       dimensions, builtin().name, objectives, fewest));
        }
        parameters.set_default("problem.dimensions", dimensions);
        for (const int direction : {-1, +1}) {
            const std::vector<double> side = tradeoffs::side_of(
                function, tradeoffs::has_a_cubic_box(function) ? 1 : dimensions, direction);
            parameters.set_default(direction < 0 ? "problem.lower" : "problem.upper",
                                   side.size() == 1 ? Value(side.front()) : Value(side));
        }
        load_search_space(context);
        context.problem.objective = tradeoffs::code_of(function);
        context.problem.table = tradeoffs::table_of(function);
    }
};

}  // namespace

std::unique_ptr<ProblemKind> make_tradeoff_kind(const Builtin& function) {
    return std::make_unique<TradeoffKind>(function);
}

}  // namespace rookery
