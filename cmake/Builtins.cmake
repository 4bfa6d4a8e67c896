# Writes `output`, which compiles each objective file in `folder` for the CPU in both precisions, wrapped as
# kernels/objective/scope.hpp describes.
function(rookery_write_builtins folder output)
    file(GLOB files CONFIGURE_DEPENDS ${folder}/*.hpp)
    set(definitions "")
    set(cases "")
    foreach(path IN LISTS files)
        cmake_path(GET path STEM name)
        foreach(real float double)
            string(APPEND definitions "namespace rookery::${name}_${real} {
using real = ${real};
#include \"kernels/objective/scope.inc\"
namespace file {
#include \"kernels/objective/builtin/${name}.hpp\"
#include \"kernels/objective/adapter.inc\"
}
}
")
        endforeach()
        string(APPEND cases "    if (name == \"${name}\") {
        return {std::make_shared<CompiledScorer<${name}_float::file::Objective>>(),
                std::make_shared<CompiledScorer<${name}_double::file::Objective>>()};
    }
")
    endforeach()
    file(CONFIGURE OUTPUT ${output} @ONLY CONTENT "// Written by cmake/Builtins.cmake.
#include <stdexcept>

#include \"kernels/cpu/bbob_value.hpp\"
#include \"kernels/cpu/compiled_scorer.hpp\"

@definitions@
rookery::cpu::Scorers rookery::cpu::builtin_scorers(std::string_view name) {
@cases@    throw std::logic_error(\"a built-in function has no file\");
}
")
endfunction()
