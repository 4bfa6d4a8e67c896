# Finds the libraries. If a small one is not installed, a pinned copy is used. That copy comes from the
# library's folder under ROOKERY_DEPENDENCIES, or else is fetched.
include(FetchContent)

set(ROOKERY_DEPENDENCIES "$ENV{ROOKERY_DEPENDENCIES}" CACHE PATH
    "A folder of source trees (fmt, CLI11, tomlplusplus, nlohmann_json, Random123, GTest) for offline builds")

# Sets <name>_SOURCE_DIR. Further arguments go to FetchContent_Declare.
macro(rookery_fetch name repository tag)
    string(TOUPPER ${name} upper_name)
    if(ROOKERY_DEPENDENCIES AND IS_DIRECTORY "${ROOKERY_DEPENDENCIES}/${name}")
        set(FETCHCONTENT_SOURCE_DIR_${upper_name} "${ROOKERY_DEPENDENCIES}/${name}")
        message(STATUS "${name} is not installed: using ${ROOKERY_DEPENDENCIES}/${name}")
    else()
        message(STATUS "${name} is not installed: fetching ${tag}. Offline, put it in ROOKERY_DEPENDENCIES/${name}")
    endif()
    FetchContent_Declare(${name} GIT_REPOSITORY https://github.com/${repository}.git GIT_TAG ${tag} GIT_SHALLOW ON
                         SYSTEM ${ARGN})
    FetchContent_MakeAvailable(${name})
    FetchContent_GetProperties(${name} SOURCE_DIR ${name}_SOURCE_DIR)
endmacro()

# Makes `target` from the installed package, or else from the include/ folder of the pinned copy.
function(rookery_header_library name version target repository tag)
    find_package(${name} ${version} QUIET GLOBAL)
    if(TARGET ${target})
        return()
    endif()
    rookery_fetch(${name} ${repository} ${tag} SOURCE_SUBDIR include)  # This skips the library's own build.
    add_library(${target} INTERFACE IMPORTED GLOBAL)
    set_target_properties(${target} PROPERTIES
        INTERFACE_INCLUDE_DIRECTORIES "${${name}_SOURCE_DIR}/include" INTERFACE_COMPILE_DEFINITIONS "${ARGN}")
endfunction()

rookery_header_library(fmt 9 fmt::fmt fmtlib/fmt 9.1.0 FMT_HEADER_ONLY=1)
rookery_header_library(CLI11 2.1 CLI11::CLI11 CLIUtils/CLI11 v2.1.2)
rookery_header_library(nlohmann_json 3.11 nlohmann_json::nlohmann_json nlohmann/json v3.11.2)
rookery_header_library(tomlplusplus 3.3 tomlplusplus::tomlplusplus marzer/tomlplusplus v3.3.0)
rookery_header_library(Random123 "" Random123::Random123 DEShawResearch/random123 v1.14.0)

find_package(Threads REQUIRED)
find_package(OpenMP REQUIRED COMPONENTS CXX)
if(ROOKERY_MPI)
    set(MPI_CXX_SKIP_MPICXX ON)
    find_package(MPI REQUIRED COMPONENTS CXX)
endif()
if(ROOKERY_HDF5)
    find_package(HDF5 1.10.7 REQUIRED COMPONENTS C)
endif()

# Kernels are compiled by NVRTC at run time. nvcc builds only CUB's: see CudaObject.cmake.
set(ROOKERY_HAS_CUDA OFF)
if(NOT ROOKERY_CUDA STREQUAL "OFF")
    find_package(CUDAToolkit 12.8 QUIET)
    if(ROOKERY_MPI)
        find_package(NCCL QUIET)
    endif()
    if(CUDAToolkit_FOUND AND CUDAToolkit_NVCC_EXECUTABLE AND TARGET CUDA::nvrtc AND (NCCL_FOUND OR NOT ROOKERY_MPI))
        set(ROOKERY_HAS_CUDA ON)
    elseif(NOT ROOKERY_CUDA STREQUAL "AUTO")
        message(FATAL_ERROR "ROOKERY_CUDA is ON, but CUDA 12.8 or later and NCCL were not both found. "
                            "Load their modules, or set CUDAToolkit_ROOT and NCCL_ROOT.")
    endif()
endif()
# A wheel must start on a machine without CUDA, so it holds the run-time library itself.
set(ROOKERY_CUDA_RUNTIME CUDA::cudart$<$<BOOL:${SKBUILD}>:_static>)
if(ROOKERY_HAS_CUDA)
    message(STATUS "Rookery: CUDA ${CUDAToolkit_VERSION} and CPU back ends")
elseif(ROOKERY_CUDA STREQUAL "OFF")
    message(STATUS "Rookery: no CUDA back end, since ROOKERY_CUDA is OFF")
elseif(CUDAToolkit_FOUND)
    message(STATUS "Rookery: CPU back end only. CUDA was found, but not NCCL or NVRTC: set NCCL_ROOT")
else()
    message(STATUS "Rookery: CPU back end only, with no CUDA toolkit (12.8 or later, and NCCL)")
endif()

# OpenCL's library is loaded at run time, so the build needs only its headers.
set(ROOKERY_HAS_OPENCL OFF)
if(ROOKERY_OPENCL)
    find_path(OpenCL_INCLUDE_DIR CL/cl.h)
    set(opencl_2_1_call "")
    if(EXISTS "${OpenCL_INCLUDE_DIR}/CL/cl.h")
        file(STRINGS "${OpenCL_INCLUDE_DIR}/CL/cl.h" opencl_2_1_call REGEX clCreateProgramWithIL)
    endif()
    set(opencl_remedy "Install opencl-c-headers, or set OpenCL_INCLUDE_DIR.")
    if(opencl_2_1_call)
        set(ROOKERY_HAS_OPENCL ON)
        message(STATUS "Rookery: OpenCL back end")
    elseif(ROOKERY_OPENCL STREQUAL "AUTO")
        message(STATUS "Rookery: no OpenCL back end, with no CL/cl.h (2.1 or later). ${opencl_remedy}")
    else()
        message(FATAL_ERROR "ROOKERY_OPENCL is ON, but no CL/cl.h of 2.1 or later was found. ${opencl_remedy}")
    endif()
endif()
