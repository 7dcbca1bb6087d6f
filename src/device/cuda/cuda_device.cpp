#include "device/cuda/cuda_device.h"

#include <tbb/parallel_for.h>

#include <cstring>

#include "cistern/error.h"

namespace cistern {

void check_cuda(cudaError_t status) {
  if (status != cudaSuccess) throw Error(std::string("CUDA reports: ") + cudaGetErrorString(status));
}

CudaDevice::CudaDevice() {
  int ordinal = 0;
  check_cuda(cudaGetDevice(&ordinal));
  check_cuda(cudaGetDeviceProperties(&properties_, ordinal));
  next_jobs_ = allocate(streams_.size() * sizeof(kernel::uint));
  add_passes<kernel::Tier::kBasic>();
  for (size_t i = 1; i < streams_.size(); ++i)
    check_cuda(cudaStreamCreateWithPriority(&streams_[i], cudaStreamNonBlocking, -int(i)));
  check_cuda(cudaEventCreateWithFlags(&junction_, cudaEventDisableTiming));
}

CudaDevice::~CudaDevice() {
  for (cudaEvent_t event : events_) cudaEventDestroy(event);
  for (size_t i = 1; i < streams_.size(); ++i) cudaStreamDestroy(streams_[i]);
  cudaEventDestroy(junction_);
}

size_t CudaDevice::free_memory() const {
  size_t free = 0;
  size_t total = 0;
  check_cuda(cudaMemGetInfo(&free, &total));
  return free;
}

Resource CudaDevice::allocate(size_t bytes) {
  void* memory = nullptr;
  check_cuda(cudaMalloc(&memory, bytes));
  return {memory, cudaFree};
}

void CudaDevice::upload(void* to, const void* from, size_t bytes) {
  check_cuda(cudaMemcpy(to, from, bytes, cudaMemcpyHostToDevice));
}

/// The driver copies into ordinary memory on one core, which takes longer than the bus does.
void CudaDevice::download(void* to, const void* from, size_t bytes) {
  constexpr size_t kLanding = 32 << 20;
  constexpr size_t kGrain = 1 << 20;
  if (bytes <= kGrain) return check_cuda(cudaMemcpy(to, from, bytes, cudaMemcpyDeviceToHost));
  if (!landing_) {
    void* memory = nullptr;
    check_cuda(cudaMallocHost(&memory, kLanding));
    landing_ = {memory, cudaFreeHost};
  }
  for (size_t done = 0; done < bytes; done += kLanding) {
    const size_t count = std::min(bytes - done, kLanding);
    check_cuda(cudaMemcpy(landing_.get(), static_cast<const char*>(from) + done, count, cudaMemcpyDeviceToHost));
    tbb::parallel_for(size_t{0}, count, kGrain, [&](size_t at) {
      std::memcpy(static_cast<char*>(to) + done + at, static_cast<char*>(landing_.get()) + at,
                  std::min(count - at, kGrain));
    });
  }
}

void CudaDevice::clear(void* memory, size_t bytes) { check_cuda(cudaMemsetAsync(memory, 0, bytes, streams_[stream_])); }

void CudaDevice::specialise(kernel::Tier tier) {
  using enum kernel::Tier;
  switch (tier) {
    case kBasic: return add_passes<kBasic>();
    case kStandard: return add_passes<kStandard>();
    case kFull: return add_passes<kFull>();
  }
}

Tracer CudaDevice::make_tracer(std::vector<kernel::TreeTriangle> faces, size_t spare, kernel::World& world) {
  return upload_tree(build_tree(faces, true), spare, world);
}

void CudaDevice::follow(size_t follower, size_t leader) {
  check_cuda(cudaEventRecord(junction_, streams_[leader]));
  check_cuda(cudaStreamWaitEvent(streams_[follower], junction_));
}

void CudaDevice::overlap(const std::function<void()>& first, const std::function<void()>& second) {
  const size_t home = stream_;
  const size_t stride = stride_;
  const size_t side = home + stride;
  follow(side, home);
  stride_ = stride / 2;
  stream_ = side;
  first();
  stream_ = home;
  second();
  stride_ = stride;
  follow(home, side);
}

void CudaDevice::mark_time() {
  if (marks_ == events_.size()) check_cuda(cudaEventCreate(&events_.emplace_back()));
  check_cuda(cudaEventRecord(events_[marks_++], streams_[stream_]));
}

std::vector<double> CudaDevice::finish() {
  check_cuda(cudaDeviceSynchronize());
  std::vector<double> intervals;
  for (size_t i = 1; i < marks_; ++i) {
    float milliseconds = 0;
    check_cuda(cudaEventElapsedTime(&milliseconds, events_[i - 1], events_[i]));
    intervals.push_back(milliseconds);
  }
  marks_ = 0;
  return intervals;
}

std::unique_ptr<Device> open_cuda(std::string& reason) {
  try {
    return std::make_unique<CudaDevice>();
  } catch (const Error& error) {
    reason = error.what();
    return nullptr;
  }
}

}  // namespace cistern
