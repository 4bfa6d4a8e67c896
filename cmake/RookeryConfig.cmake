# Defines Rookery::rookery.
include(CMakeFindDependencyMacro)
if(NOT DEFINED MPI_CXX_SKIP_MPICXX)
    set(MPI_CXX_SKIP_MPICXX ON)
endif()
find_dependency(MPI COMPONENTS CXX)
include(${CMAKE_CURRENT_LIST_DIR}/RookeryTargets.cmake)
