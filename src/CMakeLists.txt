file(GLOB sources CONFIGURE_DEPENDS api/*.cpp config/*.cpp objectives/*.cpp readers/*.cpp solver/*.cpp store/*.cpp)
add_library(rookery STATIC ${sources})
add_library(Rookery::rookery ALIAS rookery)
target_compile_features(rookery PUBLIC cxx_std_20)
target_include_directories(rookery PUBLIC $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/api>)
target_link_libraries(rookery PUBLIC MPI::MPI_CXX PRIVATE rookery_options rookery_kernels rookery_mpi HDF5::HDF5)
target_compile_definitions(rookery PRIVATE ROOKERY_VERSION="${PROJECT_VERSION}"
                           ROOKERY_COMPILER="${CMAKE_CXX_COMPILER_ID} ${CMAKE_CXX_COMPILER_VERSION}")
# Only toml++'s headers are taken, even where a library is installed: compute nodes seldom have it.
target_include_directories(rookery SYSTEM PRIVATE
                           $<TARGET_PROPERTY:tomlplusplus::tomlplusplus,INTERFACE_INCLUDE_DIRECTORIES>)

file(GLOB sources CONFIGURE_DEPENDS cli/*.cpp)
add_executable(rookery_cli ${sources})
target_link_libraries(rookery_cli PRIVATE rookery rookery_options CLI11::CLI11 nlohmann_json::nlohmann_json)
set_target_properties(rookery_cli PROPERTIES OUTPUT_NAME rookery RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})

# The headers take longer to compile than the code does, so several files share one reading of them.
set_target_properties(rookery rookery_cli PROPERTIES UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 6)

# Time is spent in kernels/, and these build in half the time without full optimisation.
target_compile_options(rookery PRIVATE $<$<CONFIG:Release>:-O2>)
target_compile_options(rookery_cli PRIVATE $<$<CONFIG:Release>:-O1>)
