include(Builtins)
rookery_write_builtins(${CMAKE_CURRENT_SOURCE_DIR}/objective/builtin ${CMAKE_CURRENT_BINARY_DIR}/builtin_scorers.cpp)

# Every header here is embedded in the program, for the compilers that it calls at run time.
file(GLOB_RECURSE embedded_names CONFIGURE_DEPENDS RELATIVE ${PROJECT_SOURCE_DIR} *.hpp *.cuh *.inc)
list(TRANSFORM embedded_names PREPEND ${PROJECT_SOURCE_DIR}/ OUTPUT_VARIABLE embedded_paths)
get_target_property(random123_folder Random123::Random123 INTERFACE_INCLUDE_DIRECTORIES)
list(APPEND embedded_names Random123/philox.h features/compilerfeatures.h array.h standard.h number_macros.h)
list(APPEND embedded_paths ${random123_folder}/Random123/philox.h
     ${CMAKE_CURRENT_SOURCE_DIR}/cuda/stand_ins/features/compilerfeatures.h
     ${CMAKE_CURRENT_SOURCE_DIR}/cuda/stand_ins/array.h ${CMAKE_CURRENT_SOURCE_DIR}/cuda/stand_ins/standard.h
     ${CMAKE_CURRENT_SOURCE_DIR}/cuda/stand_ins/number_macros.h)
add_custom_command(OUTPUT embedded_files.cpp
    COMMAND ${CMAKE_COMMAND} "-DNAMES=${embedded_names}" "-DPATHS=${embedded_paths}" -DOUTPUT=embedded_files.cpp
            -P ${PROJECT_SOURCE_DIR}/cmake/EmbedFiles.cmake
    DEPENDS ${embedded_paths} ${PROJECT_SOURCE_DIR}/cmake/EmbedFiles.cmake
    COMMENT "Embedding the kernel headers" VERBATIM)

file(GLOB_RECURSE sources CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} *.cpp)
if(ROOKERY_HAS_CUDA)
    include(CudaObject)
    rookery_cuda_object(${CMAKE_CURRENT_SOURCE_DIR}/cuda/ordering.cu ${CMAKE_CURRENT_BINARY_DIR}/ordering.o)
    list(TRANSFORM sources REPLACE cuda/absent.cpp ${CMAKE_CURRENT_BINARY_DIR}/ordering.o)
else()
    list(REMOVE_ITEM sources cuda/gpu.cpp cuda/nvrtc.cpp cuda/nvrtc_library.cpp cuda/runtime_backend.cpp)
endif()
if(ROOKERY_HAS_OPENCL)
    list(REMOVE_ITEM sources opencl/absent.cpp)
else()
    list(FILTER sources EXCLUDE REGEX "^opencl/")
    list(APPEND sources opencl/absent.cpp opencl/choice.cpp)
endif()

add_library(rookery_kernels STATIC ${sources} builtin_scorers.cpp embedded_files.cpp)
target_link_libraries(rookery_kernels PRIVATE rookery_options OpenMP::OpenMP_CXX ${CMAKE_DL_LIBS})
target_compile_definitions(rookery_kernels PRIVATE ROOKERY_BUILD_COMPILER="${CMAKE_CXX_COMPILER}")

# Files that hold no kernel are compiled as one unit, so that their headers are parsed only once.
file(GLOB_RECURSE light_sources RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} backend/*.cpp knapsack/*.cpp objective_code/*.cpp
     pareto/*.cpp problem/*.cpp system/*.cpp candidate_counts.cpp
     registry.cpp options.cpp directions.cpp linkage.cpp *_keys.cpp cpu/batch_scheduler.cpp cpu/processor.cpp cpu/compiler.cpp cuda/*.cpp)
set_source_files_properties(${light_sources} PROPERTIES UNITY_GROUP light)
file(GLOB opencl_sources RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} opencl/*.cpp)
set_source_files_properties(${opencl_sources} PROPERTIES UNITY_GROUP opencl)
set_target_properties(rookery_kernels PROPERTIES UNITY_BUILD ON UNITY_BUILD_MODE GROUP)
# This file runs no faster with full optimisation, which takes half as long again.
set_source_files_properties(cpu/bbob_value.cpp PROPERTIES COMPILE_OPTIONS $<$<CONFIG:Release>:-O2>)
if(ROOKERY_HAS_CUDA)
    target_link_libraries(rookery_kernels PRIVATE ${ROOKERY_CUDA_RUNTIME})
    target_compile_definitions(rookery_kernels PRIVATE ROOKERY_CUDA_LIBRARIES="${CUDAToolkit_LIBRARY_DIR}")
endif()
if(ROOKERY_HAS_OPENCL)
    target_include_directories(rookery_kernels SYSTEM PRIVATE ${OpenCL_INCLUDE_DIR})
endif()
