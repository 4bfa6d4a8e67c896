# All but the entry points. The program and the tests link it whole; the library shows only its public header.
file(GLOB_RECURSE sources CONFIGURE_DEPENDS config/*.cpp driver/*.cpp problems/*.cpp readers/*.cpp solver/*.cpp store/*.cpp study/*.cpp)
add_library(rookery_core STATIC ${sources})
target_include_directories(rookery_core PUBLIC ${CMAKE_CURRENT_SOURCE_DIR}/api)
target_link_libraries(rookery_core PUBLIC MPI::MPI_CXX PRIVATE rookery_options rookery_kernels rookery_mpi HDF5::HDF5)
target_compile_definitions(rookery_core PUBLIC ROOKERY_VERSION="${PROJECT_VERSION}"
                           PRIVATE ROOKERY_COMPILER="${CMAKE_CXX_COMPILER_ID} ${CMAKE_CXX_COMPILER_VERSION}")
# Only toml++'s headers are taken, even where a library is installed: compute nodes seldom have it.
target_include_directories(rookery_core SYSTEM PRIVATE
                           $<TARGET_PROPERTY:tomlplusplus::tomlplusplus,INTERFACE_INCLUDE_DIRECTORIES>)

# It is shared, so that its users need to find MPI and nothing else.
add_library(rookery SHARED api/rookery.cpp)
add_library(Rookery::rookery ALIAS rookery)
target_compile_features(rookery PUBLIC cxx_std_20)
target_include_directories(rookery PUBLIC $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/api>)
target_link_libraries(rookery PUBLIC MPI::MPI_CXX PRIVATE rookery_core rookery_options)
target_link_options(rookery PRIVATE LINKER:--exclude-libs,ALL LINKER:-z,defs)
set_target_properties(rookery PROPERTIES VERSION ${PROJECT_VERSION} SOVERSION ${PROJECT_VERSION_MAJOR}.${PROJECT_VERSION_MINOR})

file(GLOB sources CONFIGURE_DEPENDS cli/*.cpp)
add_executable(rookery_cli ${sources})
target_link_libraries(rookery_cli PRIVATE rookery_core rookery_options CLI11::CLI11 nlohmann_json::nlohmann_json)
set_target_properties(rookery_cli PROPERTIES OUTPUT_NAME rookery RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
if(NOT PROJECT_IS_TOP_LEVEL)
    set_target_properties(rookery_cli PROPERTIES EXCLUDE_FROM_ALL ON)
endif()

# The headers take longer to compile than the code does, so several files share one reading of them.
set_target_properties(rookery_core rookery_cli PROPERTIES UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 12)

# Time is spent in kernels/, and these build in half the time without full optimisation.
target_compile_options(rookery_core PRIVATE $<$<CONFIG:Release>:-O2>)
target_compile_options(rookery_cli PRIVATE $<$<CONFIG:Release>:-O1>)
