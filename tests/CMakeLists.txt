find_package(GTest QUIET)
if(NOT TARGET GTest::gmock)
    set(INSTALL_GTEST OFF)
    rookery_fetch(GTest google/googletest release-1.12.1)
endif()
include(GoogleTest)

add_library(rookery_test_options INTERFACE)
target_link_libraries(rookery_test_options INTERFACE rookery rookery_core rookery_mpi GTest::gmock GTest::gtest)
target_compile_options(rookery_test_options INTERFACE -O1)

# Tests compile their kernels afresh, and leave the user's cache alone.
set(test_environment ROOKERY_CACHE_DIR=${CMAKE_CURRENT_BINARY_DIR}/cache)

file(GLOB sources CONFIGURE_DEPENDS kernels/*.cpp src/*.cpp support/*.cpp)
add_executable(unit_tests ${sources})
target_link_libraries(unit_tests PRIVATE rookery_test_options GTest::gtest_main)
target_compile_definitions(unit_tests PRIVATE ROOKERY_SOURCE_DIR="${PROJECT_SOURCE_DIR}")
# GoogleTest's headers take longer to compile than the tests do, so several files are compiled as one unit.
set_target_properties(unit_tests PROPERTIES UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 8)
gtest_discover_tests(unit_tests DISCOVERY_MODE PRE_TEST NO_PRETTY_VALUES
                     PROPERTIES TIMEOUT 300 ENVIRONMENT ${test_environment})

# These link the solver alone, which shows that it needs neither MPI nor HDF5.
file(GLOB sources CONFIGURE_DEPENDS solver/*.cpp)
add_executable(solver_tests ${sources})
target_link_libraries(solver_tests PRIVATE rookery_solver GTest::gmock GTest::gtest GTest::gtest_main)
target_compile_options(solver_tests PRIVATE -O1)
set_target_properties(solver_tests PROPERTIES UNITY_BUILD ON)
gtest_discover_tests(solver_tests DISCOVERY_MODE PRE_TEST PROPERTIES TIMEOUT 120)

file(GLOB sources CONFIGURE_DEPENDS mpi/*.cpp)
add_executable(rank_tests ${sources})
target_link_libraries(rank_tests PRIVATE rookery_test_options)
function(rookery_add_rank_test name ranks)
    add_test(NAME ranks.${name}
             COMMAND ${MPIEXEC_EXECUTABLE} ${MPIEXEC_NUMPROC_FLAG} ${ranks} $<TARGET_FILE:rank_tests> ${ARGN})
    # Without HWLOC_COMPONENTS, mpirun loads every OpenCL driver, and PoCL's replaces its signal handlers.
    set(environment ${test_environment} HWLOC_COMPONENTS=-opencl OMPI_ALLOW_RUN_AS_ROOT=1 OMPI_ALLOW_RUN_AS_ROOT_CONFIRM=1
        OMPI_MCA_rmaps_base_oversubscribe=1 PRTE_MCA_rmaps_default_mapping_policy=:oversubscribe)
    set_tests_properties(ranks.${name} PROPERTIES TIMEOUT 120 PROCESSORS ${ranks} ENVIRONMENT "${environment}")
endfunction()
rookery_add_rank_test(one 1)
rookery_add_rank_test(three 3)
rookery_add_rank_test(stranded 3 --strand)
rookery_add_rank_test(stranded_ahead 3 --strand --ahead)
set_tests_properties(ranks.stranded ranks.stranded_ahead
                     PROPERTIES PASS_REGULAR_EXPRESSION "error: on rank 1: a fault in the loop")

# These link the C library alone, and the first is plain C.
add_executable(c_tests api/c_interface_test.c)
target_link_libraries(c_tests PRIVATE rookery_c m)
target_compile_options(c_tests PRIVATE -Wall -Wextra -Wpedantic $<$<BOOL:${ROOKERY_WERROR}>:-Werror>)
set_target_properties(c_tests PROPERTIES C_STANDARD 99 C_EXTENSIONS OFF)
add_test(NAME c.interface COMMAND c_tests)
add_executable(c_exception_tests api/c_exceptions_test.cpp)
target_link_libraries(c_exception_tests PRIVATE rookery_c rookery_options)
add_test(NAME c.exceptions COMMAND c_exception_tests)
set_tests_properties(c.interface c.exceptions PROPERTIES TIMEOUT 120 ENVIRONMENT ${test_environment})

# CUB needs this call only to let its kernels overlap, which kernels/cuda/ordering.cu must prevent.
if(ROOKERY_HAS_CUDA)
    add_test(NAME cuda.sort_kernels_do_not_overlap COMMAND ${CMAKE_NM} -u ${PROJECT_BINARY_DIR}/kernels/ordering.o)
    set_tests_properties(cuda.sort_kernels_do_not_overlap PROPERTIES FAIL_REGULAR_EXPRESSION cudaLaunchKernelEx)
endif()

# scripts/fuzz and test_install.py link these. They are compiled here too, for the warnings and the linter.
file(GLOB sources CONFIGURE_DEPENDS fuzz/*.cpp consumer/*.cpp)
add_library(linked_elsewhere OBJECT ${sources})
target_link_libraries(linked_elsewhere PRIVATE rookery rookery_options)

# These test the program as users run it, and read its files with h5py.
find_package(Python3 REQUIRED COMPONENTS Interpreter)
file(GLOB scripts CONFIGURE_DEPENDS cli/test_*.py)
foreach(script IN LISTS scripts)
    cmake_path(GET script STEM name)
    add_test(NAME cli.${name} COMMAND Python3::Interpreter -B -m pytest -q -rs -p no:cacheprovider ${script})
    set_tests_properties(cli.${name} PROPERTIES TIMEOUT 900
                         ENVIRONMENT "${test_environment};ROOKERY=$<TARGET_FILE:rookery_cli>")
endforeach()
set_tests_properties(cli.test_install PROPERTIES COST 1000)  # The longest test starts first.

if(ROOKERY_OCTAVE)
    add_test(NAME octave.minimize COMMAND Python3::Interpreter -B -m pytest -q -rs -p no:cacheprovider
                                          ${CMAKE_CURRENT_SOURCE_DIR}/matlab/test_octave.py)
    set_tests_properties(octave.minimize PROPERTIES TIMEOUT 600 ENVIRONMENT ROOKERY=$<TARGET_FILE:rookery_cli>)
endif()

if(ROOKERY_PYTHON)
    file(GLOB scripts CONFIGURE_DEPENDS python/test_*.py)
    foreach(script IN LISTS scripts)
        cmake_path(GET script STEM name)
        add_test(NAME python.${name} COMMAND ${Python_EXECUTABLE} -B -m pytest -q -rs -p no:cacheprovider ${script})
        set_tests_properties(python.${name} PROPERTIES TIMEOUT 1200 ENVIRONMENT
            "${test_environment};ROOKERY=$<TARGET_FILE:rookery_cli>;PYTHONPATH=${PROJECT_BINARY_DIR}/python")
    endforeach()
    set_tests_properties(python.test_wheel PROPERTIES COST 1000)
endif()
