#include "kernels/problem/wrapping.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <sstream>

#include "kernels/problem/late_constants.hpp"
#include "kernels/problem/outlining.hpp"

namespace rookery {
namespace {

/// A system header cannot be included inside a namespace, so each one is first included outside. Its include
/// guard then makes the file's own #include do nothing.
std::string system_includes(const std::string& source) {
    std::string includes;
    std::istringstream lines(source);
    for (std::string line; std::getline(lines, line);) {
        constexpr std::string_view directive = "#include ";
        if (!line.starts_with("#include <") || !line.ends_with('>')) continue;
        const std::string header = line.substr(directive.size());
        includes += fmt::format("#if __has_include({0})\n#include {0}\n#endif\n", header);
    }
    return includes;
}

/// On a GPU, the large functions of a long file are called and not copied.
std::string with_calls_kept(const std::string& source) {
    const auto marked = with_large_functions_marked(source, "ROOKERY_CALLED ");
    if (!marked) return source;
    return fmt::format(R"(#pragma push_macro("ROOKERY_FN")
#ifdef __CUDACC_RTC__
#undef ROOKERY_FN
#define ROOKERY_FN __device__ inline
#define ROOKERY_CALLED __attribute__((noinline))
#else
#define ROOKERY_CALLED
#endif
{}
#pragma pop_macro("ROOKERY_FN")
)",
                       *marked);
}

/// `names` and `adapters` are further text before and after the file.
std::string in_namespace(const ObjectiveCode& code, std::string_view real, std::string_view names,
                         std::string_view adapters) {
    std::string constants;
    for (const auto& [name, value] : code.constants) {
        if (std::ranges::count(code.late_constants, name) > 0) {
            constants += late_definition(name, value, real.find("float") != std::string_view::npos);
            continue;
        }
        constants +=
            fmt::format("[[maybe_unused]] constexpr auto {} = rookery::PlainOf<real>({:a});\n", name, value);
    }
    return fmt::format(R"({}#include "kernels/objective/ode/ode.hpp"
#include "kernels/objective/scope.hpp"
#include "kernels/objective/usual_macros.hpp"
namespace rookery::run {{
using real = {};
[[maybe_unused]] constexpr double rookery_tolerance = {:a};
[[maybe_unused]] constexpr Index rookery_copied_coordinates = {};
[[maybe_unused]] constexpr bool rookery_has_few_dimensions = {};
{}#include "kernels/objective/scope.inc"
{}namespace file {{
#line 1 "problem.constants"
{}{}
#line 1 "rookery"
#include "kernels/objective/adapter.inc"
{}}}
}}
)",
                       system_includes(code.source.text), real, code.constraints.tolerance,
                       code.copied_coordinates, code.has_few_dimensions, code.declarations, names, constants,
                       with_calls_kept(code.source.text), adapters);
}

/// Returns the number of slopes that a dual number carries. It changes a gradient's speed, but not its bits,
/// except where a part reads more coordinates than this.
Index dual_width(const ObjectiveCode& code, Index dimensions, Index threads) {
    constexpr Index two_points_in_space = 6;
    const ObjectiveTraits& traits = code.traits;
    if (code.gives_normal_equations(dimensions))
        return traits.form == Form::parts ? dimensions : divide_up(dimensions, threads);
    if (traits.form == Form::term) return least<Index>(traits.reach + 1, 8);
    if (traits.form == Form::parts) return dimensions <= 10 ? dimensions : two_points_in_space;
    // The threads of a team share out the passes, and wide numbers would not fit in a GPU thread's registers.
    if (threads > 1) return least<Index>(divide_up(dimensions, threads), 4);
    // One pass over a few more coordinates is much cheaper than a second pass.
    return dimensions <= 16 ? dimensions : 8;
}

}  // namespace

std::string wrap_objective(const ObjectiveCode& code, std::string_view real) {
    return in_namespace(code, real, "", "");
}

std::string wrap_derivatives(const ObjectiveCode& code, std::string_view real, Index dimensions,
                             Index threads) {
    const bool is_given = code.derivatives.source == Derivatives::Source::given;
    const std::string dual =
        fmt::format("derivative::Dual<{}, {}>", real, dual_width(code, dimensions, threads));
    return fmt::format(
        "#include \"kernels/derivative/gradient.hpp\"\nnamespace std {{}}\n{}"
        "namespace rookery::run {{ using Differentiable = {}; }}\n",
        is_given ? in_namespace(code, real, "", "#include \"kernels/derivative/given_gradient.inc\"\n")
                 : in_namespace(code, dual, "#include \"kernels/derivative/scope.inc\"\n", ""),
        is_given ? "file::GivenGradient<real>"
        : code.gives_normal_equations(dimensions)
            ? fmt::format("derivative::LeastSquares<file::Objective, {}>", dimensions)
            : "file::Objective");
}

}  // namespace rookery
