cmake_minimum_required(VERSION 4.4)
project(Engine LANGUAGES CXX)
set(CMAKE_CXX_STANDARD 23)

find_package(cistern 0.1 REQUIRED)
add_executable(engine main.cpp)
target_link_libraries(engine PRIVATE cistern::cistern)
add_executable(demo demo.cpp)
target_link_libraries(demo PRIVATE cistern::cistern)
