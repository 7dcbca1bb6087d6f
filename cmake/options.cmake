# The compilers, and the flags that every target shares through `cistern_flags`. `cistern_options` also opens src/.

if(CMAKE_CXX_COMPILER_ID STREQUAL GNU AND CMAKE_CXX_COMPILER_VERSION VERSION_LESS 16)
  message(FATAL_ERROR "Cistern needs GCC 16, and ${CMAKE_CXX_COMPILER} is ${CMAKE_CXX_COMPILER_VERSION}. "
                      "Name another in CXX, and delete ${PROJECT_BINARY_DIR}/CMakeCache.txt.")
endif()

# nvcc 13.0 stops at C++20, and so do the headers that it reads: the kernels', the devices' and the API's.
set(CMAKE_CXX_STANDARD 23)
set(CMAKE_CUDA_STANDARD 20)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_BUILD_RPATH_USE_ORIGIN ON)
set(CMAKE_POSITION_INDEPENDENT_CODE ON)
set(CMAKE_CXX_FLAGS_RELEASE "-O2 -DNDEBUG")
find_program(CCACHE ccache)
if(CCACHE)
  set(CMAKE_CXX_COMPILER_LAUNCHER "${CCACHE}")
  set(CMAKE_CUDA_COMPILER_LAUNCHER "${CCACHE}")
endif()

# A wheel goes to systems whose libstdc++ is older than the compiler's, so each of its binaries keeps a copy to itself.
if(SKBUILD)
  add_link_options(-static-libstdc++ LINKER:--exclude-libs,libstdc++.a)
endif()

add_library(cistern_flags INTERFACE)
add_library(cistern_options INTERFACE)
target_link_libraries(cistern_options INTERFACE cistern_flags)
target_include_directories(cistern_options INTERFACE "${PROJECT_SOURCE_DIR}/include" "${PROJECT_SOURCE_DIR}/src")
target_compile_options(cistern_flags INTERFACE
                       "$<$<COMPILE_LANGUAGE:CXX>:-Wall;-Wextra;-fno-math-errno;-fno-semantic-interposition>")

# AVX2 and FMA, if this machine has them. Unlike -march=native, the result runs on any x86 processor since about 2015.
include(CheckCXXSourceRuns)
check_cxx_source_runs("int main() { return !__builtin_cpu_supports(\"avx2\") || !__builtin_cpu_supports(\"fma\"); }"
                      CISTERN_AVX2)
if(CISTERN_AVX2)
  target_compile_options(cistern_flags INTERFACE "$<$<COMPILE_LANGUAGE:CXX>:-march=x86-64-v3>")
endif()

if(CISTERN_CUDA)
  find_program(CMAKE_CUDA_COMPILER nvcc HINTS ENV CUDACXX PATHS /usr/local/cuda/bin)
  if(CMAKE_CUDA_COMPILER)
    # Machine code for Hopper, and PTX that the driver compiles for any other card from Turing on.
    set(CMAKE_CUDA_ARCHITECTURES "90-real;75-virtual" CACHE STRING "GPUs to compile for")
    # nvcc 13.0 refuses GCC 16. An older one compiles its host code, whose standard library must not be linked.
    if(NOT DEFINED ENV{CUDAHOSTCXX})
      find_program(CMAKE_CUDA_HOST_COMPILER NAMES g++-12 g++-13 g++-14 g++-15 g++)
    endif()
    enable_language(CUDA)
    list(FILTER CMAKE_CUDA_IMPLICIT_LINK_DIRECTORIES EXCLUDE REGEX "/gcc/")
    find_package(CUDAToolkit REQUIRED)
  endif()
  if(NOT CUDAToolkit_VERSION VERSION_GREATER_EQUAL 12)
    message(STATUS "No CUDA toolkit of version 12 or later: building without CUDA")
    set(CISTERN_CUDA OFF)
  endif()
endif()
