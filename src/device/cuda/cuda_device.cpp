#include "device/cuda/cuda_device.h"

#include "cistern/error.h"

namespace cistern {

void check_cuda(cudaError_t status) {
  if (status != cudaSuccess) throw Error(std::string("CUDA reports: ") + cudaGetErrorString(status));
}

CudaDevice::CudaDevice() {
  check_cuda(cudaGetDeviceProperties(&properties_, 0));
  next_job_ = allocate(sizeof(kernel::uint));
  add_passes<kernel::Tier::kBasic>();
}

CudaDevice::~CudaDevice() {
  for (cudaEvent_t event : events_) cudaEventDestroy(event);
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

void CudaDevice::download(void* to, const void* from, size_t bytes) {
  check_cuda(cudaMemcpy(to, from, bytes, cudaMemcpyDeviceToHost));
}

void CudaDevice::clear(void* memory, size_t bytes) { check_cuda(cudaMemsetAsync(memory, 0, bytes)); }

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

void CudaDevice::mark_time() {
  if (marks_ == events_.size()) check_cuda(cudaEventCreate(&events_.emplace_back()));
  check_cuda(cudaEventRecord(events_[marks_++]));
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
