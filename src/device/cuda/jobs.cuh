#pragma once

// Three ways to spread a pass's jobs over a GPU's threads.

#include "kernel/world/trace.h"

namespace cistern {
namespace {  // each tier has kernels of its own

using kernel::kNone;
using kernel::uint;

constexpr uint kLanes = 32;
constexpr uint kWholeWarp = 0xffffffffU;
constexpr uint kThreads = 128;

/// How many of the lanes in `votes` are below this one.
HD uint rank(uint votes) { return __popc(votes & ((1U << threadIdx.x % kLanes) - 1)); }

/// Adds to a counter once for the warp, and tells every lane what it held.
HD uint reserve(uint* counter, uint count) {
  return __shfl_sync(kWholeWarp, threadIdx.x % kLanes == 0 ? atomicAdd(counter, count) : 0, 0);
}

template <typename Pass, uint kBlocks>
__global__ __launch_bounds__(kThreads, kBlocks) void run_jobs(const __grid_constant__ Pass pass, uint jobs) {
  const uint job = blockIdx.x * kThreads + threadIdx.x;
  if (job < jobs) pass.run(job);
}

constexpr uint kSifted = 256;

/// For stepped jobs that all take one step. A block closes the ranks of those that are admitted.
template <typename Pass, uint kBlocks>
__global__ __launch_bounds__(kSifted, kBlocks) void sift_jobs(const __grid_constant__ Pass pass, uint jobs) {
  __shared__ uint admitted[kSifted];
  __shared__ uint count;
  if (threadIdx.x == 0) count = 0;
  __syncthreads();
  const uint job = blockIdx.x * kSifted + threadIdx.x;
  const bool admits = job < jobs && pass.admits(job);
  const uint votes = __ballot_sync(kWholeWarp, admits);
  const uint place = reserve(&count, __popc(votes)) + rank(votes);
  if (admits) admitted[place] = job;
  __syncthreads();
  if (threadIdx.x >= count) return;
  auto state = pass.begin(admitted[threadIdx.x]);
  pass.resume(state, answer(pass.world, pass.ask(state)));
  pass.finish(admitted[threadIdx.x], state);
}

/// A warp's supply of admitted jobs. All its lanes must make each call together.
class JobQueue {
 public:
  static constexpr uint kRoom = 2 * kLanes;

  HD JobQueue(uint* ring, uint jobs, uint* next_job) : ring_(ring), jobs_(jobs), next_job_(next_job) {}

  /// `kNone` for a lane that does not want one, or when there are no more.
  template <typename Pass>
  HD uint take(const Pass& pass, bool wants) {
    const uint wanting = __ballot_sync(kWholeWarp, wants);
    while (held_ < __popc(wanting) && jobs_ > 0) {
      const uint first = reserve(next_job_, kLanes);
      const uint job = first + threadIdx.x % kLanes;
      const bool admits = job < jobs_ && pass.admits(job);
      const uint votes = __ballot_sync(kWholeWarp, admits);
      if (admits) ring_[(oldest_ + held_ + rank(votes)) % kRoom] = job;
      held_ += __popc(votes);
      if (first + kLanes >= jobs_) jobs_ = 0;
    }
    __syncwarp();
    const uint job = wants && rank(wanting) < held_ ? ring_[(oldest_ + rank(wanting)) % kRoom] : kNone;
    __syncwarp();
    const uint taken = min(held_, uint(__popc(wanting)));
    oldest_ += taken;
    held_ -= taken;
    return job;
  }

 private:
  uint* ring_;
  uint jobs_;  ///< 0 once all are handed out
  uint* next_job_;
  uint oldest_ = 0;
  uint held_ = 0;
};

/// Threads stay for the whole launch. Each takes a new job as soon as it has finished one, so that a few long paths do
/// not leave the rest of their warp idle.
template <typename Pass, uint kBlocks>
__global__ __launch_bounds__(kThreads, kBlocks) void step_jobs(const __grid_constant__ Pass pass, uint jobs,
                                                               uint* next_job) {
  __shared__ uint rings[kThreads / kLanes][JobQueue::kRoom];
  if constexpr (requires { pass.jobs(jobs); }) jobs = pass.jobs(jobs);
  JobQueue queue(rings[threadIdx.x / kLanes], jobs, next_job);
  decltype(pass.begin(0)) state;
  for (uint job = kNone;;) {
    if (const uint fresh = queue.take(pass, job == kNone); fresh != kNone) state = pass.begin(job = fresh);
    if (__all_sync(kWholeWarp, job == kNone)) return;
    if (job == kNone || pass.resume(state, answer(pass.world, pass.ask(state)))) continue;
    pass.finish(job, state);
    job = kNone;
  }
}

}  // namespace
}  // namespace cistern
