# Appends to `text` the built-in function `name`, wrapped as kernels/objective/scope.hpp describes.
macro(rookery_wrap_builtin text name space real more_names)
    string(APPEND ${text} "namespace rookery::${space} {
using real = ${real};
#include \"kernels/objective/scope.inc\"
${more_names}
namespace file {
#include \"kernels/objective/builtin/${name}.hpp\"
#include \"kernels/objective/adapter.inc\"
}
}
")
endmacro()

# Appends to `text` the line that returns a function's code in both precisions.
macro(rookery_builtin_case text name class space)
    string(APPEND ${text} "    if (name == \"${name}\") {
        return {std::make_shared<${class}<${space}_float::file::Objective>>(),
                std::make_shared<${class}<${space}_double::file::Objective>>()};
    }
")
endmacro()

# Writes `output`, which compiles each objective file in `folder` and its gradient for the CPU, in both precisions.
function(rookery_write_builtins folder output)
    file(GLOB files CONFIGURE_DEPENDS ${folder}/*.hpp)
    set(definitions "")
    set(cases "")
    set(dual_cases "")
    foreach(path IN LISTS files)
        cmake_path(GET path STEM name)
        foreach(real float double)
            rookery_wrap_builtin(definitions ${name} ${name}_${real} ${real} "")
        endforeach()
        rookery_builtin_case(cases ${name} CompiledScorer ${name})
        if(name MATCHES "^(bbob|cec2013|tradeoffs)$")  # Their formulas are written for plain numbers.
            continue()
        endif()
        foreach(real float double)
            set(traits "${name}_${real}::file::Objective::traits")
            rookery_wrap_builtin(definitions ${name} dual_${name}_${real}
                                 "derivative::Dual<${real}, ${traits}.form == Form::term ? ${traits}.reach + 1 : 8>"
                                 "using namespace dual_math;")
        endforeach()
        rookery_builtin_case(dual_cases ${name} CompiledDifferentiator dual_${name})
    endforeach()
    file(CONFIGURE OUTPUT ${output} @ONLY CONTENT "// Written by cmake/Builtins.cmake.
#include <stdexcept>

#include \"kernels/cpu/bbob_value.hpp\"
#include \"kernels/cpu/cec2013_value.hpp\"
#include \"kernels/cpu/compiled_differentiator.hpp\"
#include \"kernels/cpu/compiled_scorer.hpp\"
#include \"kernels/cpu/tradeoff_values.hpp\"

@definitions@
rookery::cpu::Scorers rookery::cpu::builtin_scorers(std::string_view name) {
@cases@    throw std::logic_error(\"a built-in function has no file\");
}

rookery::cpu::Differentiators rookery::cpu::builtin_differentiators(std::string_view name) {
@dual_cases@    throw std::logic_error(\"a built-in function has no file\");
}
")
endfunction()
