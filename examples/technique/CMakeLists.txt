cmake_minimum_required(VERSION 4.4)
project(Technique LANGUAGES CXX)
option(WITH_CUDA "Run the check on the GPU" OFF)
option(WITH_WGSL "Also write the technique's passes as strip.wgsl" OFF)

if(WITH_CUDA)
  enable_language(CUDA)
  set_source_files_properties(main.cpp PROPERTIES LANGUAGE CUDA)
endif()

find_package(cistern 0.1 REQUIRED)
add_executable(technique main.cpp)
target_link_libraries(technique PRIVATE cistern::resampling)

if(WITH_WGSL)
  cistern_add_wgsl(strip HEADER strip.h TECHNIQUE Strip)
endif()
