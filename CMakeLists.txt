cmake_minimum_required(VERSION 3.22)
project(Cistern VERSION 0.1.0 LANGUAGES C CXX)

option(CISTERN_CUDA "Build the CUDA back end, if the toolkit is found" ON)
option(CISTERN_TESTS "Build the tests" ON)
if(NOT CMAKE_BUILD_TYPE)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "" FORCE)
endif()
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)

include(cmake/options.cmake)
find_package(fmt REQUIRED)
find_package(TBB REQUIRED)

add_subdirectory(src/io)
add_subdirectory(src/scene)
add_subdirectory(src/device)
add_subdirectory(src/render)
add_subdirectory(apps/cli)
