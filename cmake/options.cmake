# The compilers, and the flags that every target shares through `cistern_flags`. `cistern_options` also opens src/.

set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_BUILD_RPATH_USE_ORIGIN ON)
set(CMAKE_POSITION_INDEPENDENT_CODE ON)
set(CMAKE_CXX_FLAGS_RELEASE "-O2 -DNDEBUG")
find_program(CCACHE ccache)
if(CCACHE)
  set(CMAKE_CXX_COMPILER_LAUNCHER "${CCACHE}")
  set(CMAKE_CUDA_COMPILER_LAUNCHER "${CCACHE}")
endif()

add_library(cistern_flags INTERFACE)
add_library(cistern_options INTERFACE)
target_link_libraries(cistern_options INTERFACE cistern_flags)
target_include_directories(cistern_options INTERFACE "${PROJECT_SOURCE_DIR}/include" "${PROJECT_SOURCE_DIR}/src")
target_compile_features(cistern_flags INTERFACE cxx_std_20)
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
    enable_language(CUDA)
    find_package(CUDAToolkit REQUIRED)
  endif()
  if(NOT CUDAToolkit_VERSION VERSION_GREATER_EQUAL 12)
    message(STATUS "No CUDA toolkit of version 12 or later: building without CUDA")
    set(CISTERN_CUDA OFF)
  endif()
endif()
