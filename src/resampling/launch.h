#pragma once

#include <cstddef>
#include <memory>
#include <stdexcept>
#include <string>

#include "kernel/math/platform.h"

// The least that runs a pass: on one thread of the CPU, or on the GPU where nvcc compiles it. It suits experiments, and
// is not meant to be fast.
namespace cistern::kernel {  // NOLINT(modernize-concat-nested-namespaces): the inner one depends on the compiler

#ifdef __CUDACC__
inline namespace on_cuda {

inline void expect_success(cudaError_t status) {
  if (status != cudaSuccess) throw std::runtime_error(std::string("CUDA: ") + cudaGetErrorString(status));
}

/// Memory that both passes and the host can use.
template <typename T>
std::shared_ptr<T[]> shared_array(std::size_t count) {
  T* data = nullptr;
  expect_success(cudaMallocHost(&data, count * sizeof(T)));
  return {data, cudaFreeHost};
}

template <typename Pass>
__global__ void run_jobs(Pass pass, uint jobs) {
  const uint job = blockIdx.x * blockDim.x + threadIdx.x;
  if (job < jobs) pass.run(job);
}

template <typename Pass>
void launch(const Pass& pass, uint jobs) {
  run_jobs<<<(jobs + 63) / 64, 64>>>(pass, jobs);
  expect_success(cudaGetLastError());
}

inline void wait_for_launches() { expect_success(cudaDeviceSynchronize()); }

}  // namespace on_cuda
#else
inline namespace on_cpu {

template <typename T>
std::shared_ptr<T[]> shared_array(std::size_t count) {
  return std::make_unique<T[]>(count);
}

template <typename Pass>
void launch(const Pass& pass, uint jobs) {
  for (uint job = 0; job < jobs; ++job) pass.run(job);
}

inline void wait_for_launches() {}

}  // namespace on_cpu
#endif

}  // namespace cistern::kernel
