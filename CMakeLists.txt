cmake_minimum_required(VERSION 3.25)
project(Rookery VERSION 0.1.0 DESCRIPTION "A global optimiser for one GPU or a cluster" LANGUAGES C CXX)

set(ROOKERY_CUDA AUTO CACHE STRING "Build the CUDA back end: ON, OFF, or AUTO if CUDA and NCCL are found")
set_property(CACHE ROOKERY_CUDA PROPERTY STRINGS AUTO ON OFF)
set(ROOKERY_OPENCL AUTO CACHE STRING "Build the OpenCL back end: ON, OFF, or AUTO if OpenCL's headers are found")
set_property(CACHE ROOKERY_OPENCL PROPERTY STRINGS AUTO ON OFF)
option(ROOKERY_MPI "Build for several ranks. Without it a run takes one process" ON)
option(ROOKERY_HDF5 "Build the store. Without it no run can be saved or resumed" ON)
option(ROOKERY_PYTHON "Build the Python package, with the nanobind of Python_EXECUTABLE" OFF)
option(ROOKERY_OCTAVE "Build the MEX function rookery_minimize for Octave" OFF)
option(ROOKERY_MATLAB "Build it for MATLAB, which is untested" OFF)
option(ROOKERY_TESTS "Build the tests" OFF)
option(ROOKERY_WERROR "Treat warnings as errors" OFF)

if(PROJECT_IS_TOP_LEVEL)
    set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
    set(CMAKE_INSTALL_DOCDIR share/doc/rookery CACHE PATH "Where the manual is installed")
    if(NOT CMAKE_BUILD_TYPE)
        set(CMAKE_BUILD_TYPE Release CACHE STRING "Release, RelWithDebInfo or Debug" FORCE)
    endif()
endif()
set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_POSITION_INDEPENDENT_CODE ON)

list(APPEND CMAKE_MODULE_PATH ${PROJECT_SOURCE_DIR}/cmake)
include(GNUInstallDirs)
include(Dependencies)

# All our files are compiled with these options. There is no -march, since the vector width is chosen at run
# time.
add_library(rookery_options INTERFACE)
target_include_directories(rookery_options INTERFACE $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}>)
target_compile_options(rookery_options INTERFACE
    -ffp-contract=off -fno-fast-math   # One seed gives the same bits only if each formula rounds one way.
    -fno-math-errno -fno-trapping-math # These change no value, and let loops with branches vectorise.
    $<$<CONFIG:>:-O3>  # A parent project may have chosen no build type.
    -Wall -Wextra -Wpedantic -Wshadow -Wconversion $<$<BOOL:${ROOKERY_WERROR}>:-Werror>)
target_link_libraries(rookery_options INTERFACE fmt::fmt Random123::Random123)

add_subdirectory(kernels)
add_subdirectory(mpi)
add_subdirectory(src)
if(ROOKERY_PYTHON)
    add_subdirectory(src/python)
endif()
if(ROOKERY_OCTAVE OR ROOKERY_MATLAB)
    add_subdirectory(src/matlab)
endif()

if(PROJECT_IS_TOP_LEVEL AND NOT SKBUILD)
    include(Packaging)
endif()

if(ROOKERY_TESTS AND NOT (ROOKERY_MPI AND ROOKERY_HDF5))
    message(FATAL_ERROR "The tests need ROOKERY_MPI and ROOKERY_HDF5")
elseif(ROOKERY_TESTS)
    enable_testing()
    add_subdirectory(tests)
endif()
