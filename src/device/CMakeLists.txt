find_library(EMBREE_LIBRARY NAMES embree4 embree3 REQUIRED)

add_library(cistern_device STATIC device.cpp tree_builder.cpp tree_crown.cpp cpu/cpu_device.cpp cpu/embree_tracer.cpp
                                  cpu/basic_kernels.cpp cpu/standard_kernels.cpp cpu/full_kernels.cpp)
target_link_libraries(cistern_device PUBLIC cistern_options TBB::tbb PRIVATE fmt::fmt "${EMBREE_LIBRARY}")

if(CISTERN_CUDA)
  target_sources(cistern_device PRIVATE cuda/cuda_device.cpp cuda/basic_kernels.cu cuda/standard_kernels.cu
                                        cuda/full_kernels.cu cuda/outlet.cu)
  target_compile_definitions(cistern_device PRIVATE CISTERN_WITH_CUDA)
  target_compile_options(cistern_device PRIVATE "$<$<COMPILE_LANGUAGE:CUDA>:--use_fast_math;--threads=0>")
  # The static runtime looks for the driver only when it is called, so the program starts without one.
  target_link_libraries(cistern_device PRIVATE CUDA::cudart_static)
endif()

add_subdirectory(webgpu)
