#pragma once

// The kernels of one `kernel::Tier`, which the including file names.

#include "device/cuda/cuda_device.h"
#include "device/cuda/jobs.cuh"
#include "device/passes.h"

namespace cistern {
namespace {

/// Blocks on each multiprocessor. Fewer leave a thread more registers: 64 with 8 blocks, 72 with 7 and 80 with 6.
template <typename Pass>
constexpr uint kBlocks = Stepped<Pass> ? 6 : 8;
template <>
constexpr uint kBlocks<kernel::InitialPass<kernel::DirectLight>> = kernel::kBeyondBasic ? 6 : 8;
template <>
constexpr uint kBlocks<kernel::ShiftPass<kernel::PathReuse>> = kernel::kBeyondBasic ? 6 : 7;
template <>
constexpr uint kBlocks<kernel::SplitPass> = 6;
template <typename T>
constexpr uint kBlocks<kernel::QuickShiftPass<T>> = 4;  // of twice the size

template <typename Pass>
constexpr bool kTakesOneStep = false;
template <typename T>
constexpr bool kTakesOneStep<kernel::QuickShiftPass<T>> = true;

uint blocks_for(uint jobs, uint threads) { return (jobs + threads - 1) / threads; }

}  // namespace

template <>
void CudaDevice::add_passes<kernel::kTier>() {
  cudaFuncAttributes attributes;
  check_cuda(cudaFuncGetAttributes(&attributes, run_jobs<kernel::AccumulatePass, kBlocks<kernel::AccumulatePass>>));
  const auto launch = [this]<typename Pass>(const Pass& pass, uint jobs) {
    const cudaStream_t stream = streams_[stream_];
    if constexpr (kTakesOneStep<Pass>) {
      sift_jobs<Pass, kBlocks<Pass>><<<blocks_for(jobs, kSifted), kSifted, 0, stream>>>(pass, jobs);
    } else if constexpr (Stepped<Pass>) {
      uint* const next_job = static_cast<uint*>(next_jobs_.get()) + stream_;
      clear(next_job, sizeof(uint));
      const uint blocks = std::min(blocks_for(jobs, kThreads), properties_.multiProcessorCount * kBlocks<Pass>);
      step_jobs<Pass, kBlocks<Pass>><<<blocks, kThreads, 0, stream>>>(pass, jobs, next_job);
    } else {
      run_jobs<Pass, kBlocks<Pass>><<<blocks_for(jobs, kThreads), kThreads, 0, stream>>>(pass, jobs);
    }
    check_cuda(cudaGetLastError());
  };
  for_each_list([&](auto passes) { enrol(passes, launch); }, kernel::Techniques());
}

}  // namespace cistern
