#pragma once

#include <cuda_runtime_api.h>

#include <array>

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
  void overlap(const std::function<void()>& first, const std::function<void()>& second) override;
  void mark_time() override;
  std::vector<double> finish() override;

 private:
  /// Enrols every pass, and fails if the GPU cannot run this build's code. See `kernels.cuh`.
  template <kernel::Tier>
  void add_passes();

  /// Makes a stream wait for the work that another has been given so far.
  void follow(size_t follower, size_t leader);

  cudaDeviceProp properties_ = {};
  /// The default stream, and the more urgent ones of `overlap`, which takes one of the rest.
  std::array<cudaStream_t, 4> streams_ = {};
  size_t stream_ = 0;
  size_t stride_ = 2;  ///< from `stream_` to the one that `overlap` may take
  cudaEvent_t junction_ = nullptr;
  Resource next_jobs_;  ///< of a stepped pass, for each stream
  Resource landing_;    ///< pinned memory for downloads
  std::vector<cudaEvent_t> events_;
  size_t marks_ = 0;
};

}  // namespace cistern
