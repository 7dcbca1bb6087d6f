#pragma once

#include <cuda_runtime_api.h>

#include "device/device.h"

namespace cistern {

/// Throws an `Error` unless the call succeeded.
void check_cuda(cudaError_t status);

class CudaDevice final : public Device {
 public:
  CudaDevice();
  ~CudaDevice() override;

  std::string name() const override { return properties_.name; }
  bool is_gpu() const override { return true; }
  size_t free_memory() const override;
  Resource allocate(size_t bytes) override;
  void upload(void* to, const void* from, size_t bytes) override;
  void download(void* to, const void* from, size_t bytes) override;
  void clear(void* memory, size_t bytes) override;
  void specialise(kernel::Tier tier) override;
  Tracer make_tracer(std::vector<kernel::TreeTriangle> faces, size_t spare, kernel::World& world) override;
  void mark_time() override;
  std::vector<double> finish() override;

 private:
  /// Enrols every pass, and fails if the GPU cannot run this build's code. See `kernels.cuh`.
  template <kernel::Tier>
  void add_passes();

  cudaDeviceProp properties_ = {};
  Resource next_job_;  ///< of a stepped pass
  std::vector<cudaEvent_t> events_;
  size_t marks_ = 0;
};

}  // namespace cistern
