#pragma once

// The kernels of one `kernel::Tier`, which the including file names.

#include "device/cuda/cuda_device.h"
#include "device/passes.h"

namespace cistern {
namespace {

using kernel::uint;

constexpr uint kThreads = 128;
constexpr uint kWholeWarp = 0xffffffffU;
/// Blocks on each multiprocessor. Fewer leave a thread more registers: 64 for most passes, and 72 or 80 for paths.
template <typename Pass>
constexpr uint kResidentBlocks = Stepped<Pass>                                                ? 6
                                 : std::is_same_v<Pass, kernel::ShiftPass<kernel::PathReuse>> ? 7
                                                                                              : 8;

template <typename Pass>
__global__ __launch_bounds__(kThreads, kResidentBlocks<Pass>) void run_jobs(const __grid_constant__ Pass pass,
                                                                            uint jobs) {
  const uint job = blockIdx.x * kThreads + threadIdx.x;
  if (job < jobs) pass.run(job);
}

/// Threads stay for the whole launch. Each takes a new job as soon as it has finished one, so that a few long paths do
/// not leave the rest of their warp idle.
template <typename Pass>
__global__ __launch_bounds__(kThreads, kResidentBlocks<Pass>) void step_jobs(const __grid_constant__ Pass pass,
                                                                             uint jobs, uint* next_job) {
  const uint lanes_below = (1U << threadIdx.x % 32) - 1;
  decltype(pass.begin(0)) state;
  uint job = 0;
  bool busy = false;
  do {
    const uint idle = __ballot_sync(kWholeWarp, !busy);
    uint first = 0;
    if (lanes_below == 0 && idle != 0) first = atomicAdd(next_job, __popc(idle));
    first = __shfl_sync(kWholeWarp, first, 0);
    if (!busy) {
      job = first + __popc(idle & lanes_below);
      if (job < jobs) state = pass.begin(job);
    }
    __syncwarp();
    if (job < jobs) {
      busy = pass.resume(state, answer(pass.world, pass.ask(state)));
      if (!busy) pass.finish(job, state);
    }
  } while (__any_sync(kWholeWarp, job < jobs));
}

}  // namespace

template <>
void CudaDevice::add_passes<kernel::kTier>() {
  cudaFuncAttributes attributes;
  check_cuda(cudaFuncGetAttributes(&attributes, run_jobs<kernel::AccumulatePass>));
  const auto launch = [this]<typename Pass>(const Pass& pass, uint jobs) {
    const uint blocks = (jobs + kThreads - 1) / kThreads;
    if constexpr (Stepped<Pass>) {
      clear(next_job_.get(), sizeof(uint));
      const uint resident = properties_.multiProcessorCount * kResidentBlocks<Pass>;
      step_jobs<<<std::min(blocks, resident), kThreads>>>(pass, jobs, static_cast<uint*>(next_job_.get()));
    } else {
      run_jobs<<<blocks, kThreads>>>(pass, jobs);
    }
    check_cuda(cudaGetLastError());
  };
  for_each_list([&](auto passes) { enrol(passes, launch); }, kernel::Techniques());
}

}  // namespace cistern
