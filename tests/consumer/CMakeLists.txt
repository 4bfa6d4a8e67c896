cmake_minimum_required(VERSION 3.25)
project(Consumer LANGUAGES CXX)

if(ROOKERY_URL)
    include(FetchContent)
    FetchContent_Declare(Rookery GIT_REPOSITORY ${ROOKERY_URL} GIT_TAG main)
    FetchContent_MakeAvailable(Rookery)
else()
    find_package(Rookery 0.1 REQUIRED)
endif()

add_executable(consumer main.cpp)
target_link_libraries(consumer PRIVATE Rookery::rookery)
