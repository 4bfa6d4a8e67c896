# Compiles one file with nvcc. CUDA is not enabled as a language, because a parent project would then have to
# enable it too. A cubin also runs on the later minor versions of its major version, so these architectures
# cover every card from 7.5 to 12.x except 11.0.
set(ROOKERY_CUDA_ARCHITECTURES "75;80;90;100;120" CACHE STRING
    "GPUs that CUB's kernels are compiled for. The driver compiles them for any other, from 75 on, at first use")

function(rookery_cuda_object source object)
    set(targets -gencode=arch=compute_75,code=compute_75)
    foreach(architecture IN LISTS ROOKERY_CUDA_ARCHITECTURES)
        list(APPEND targets -gencode=arch=compute_75,code=sm_${architecture})
    endforeach()
    add_custom_command(OUTPUT ${object}
        COMMAND ${CUDAToolkit_NVCC_EXECUTABLE} -ccbin ${CMAKE_CXX_COMPILER} -std=c++17 -O2 --expt-relaxed-constexpr
                -Xcompiler=-fPIC "$<$<BOOL:${ROOKERY_WERROR}>:-Werror=all-warnings>" ${targets} -I${PROJECT_SOURCE_DIR}
                -MD -MF ${object}.d -c ${source} -o ${object}
        DEPENDS ${source} DEPFILE ${object}.d COMMENT "Compiling ${source} with nvcc" COMMAND_EXPAND_LISTS VERBATIM)
endfunction()
