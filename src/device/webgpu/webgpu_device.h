#pragma once

#include <optional>

#include "device/device.h"
#include "device/webgpu/shader.h"

namespace cistern::webgpu {

class WebGpuDevice final : public Device {
 public:
  explicit WebGpuDevice(std::unique_ptr<Gpu> gpu);

  std::string name() const override { return gpu_->adapter.name + " (WebGPU)"; }
  bool is_gpu() const override { return true; }
  /// WebGPU does not tell how much memory there is, so this is what the adapter's limits allow.
  size_t free_memory() const override { return heap_.room(); }
  Resource allocate(size_t bytes) override { return owning(heap_.allocate(bytes)); }
  Resource allocate_counters(size_t bytes) override { return owning(heap_.allocate_counters(bytes)); }
  void upload(void* to, const void* from, size_t bytes) override;
  void download(void* to, const void* from, size_t bytes) override;
  void clear(void* memory, size_t bytes) override;
  void specialise(kernel::Tier tier) override { tier_ = tier; }
  Tracer make_tracer(std::vector<kernel::TreeTriangle> faces, size_t spare, kernel::World& world) override;
  void scene_is_complete() override { scene_pages_ = heap_.pages(); }
  void mark_time() override { gpu_->mark_time(); }
  std::vector<double> finish() override { return gpu_->finish(); }

 private:
  Resource owning(size_t address);
  /// Compiles it when it is first needed.
  std::uint32_t program_for(std::type_index pass);
  void run(std::type_index type, std::span<const std::byte> pass, kernel::uint jobs, bool stepped);

  std::unique_ptr<Gpu> gpu_;
  Heap heap_;
  kernel::Tier tier_ = kernel::Tier::kFull;
  std::optional<std::uint32_t> scene_pages_;
  std::map<std::pair<std::type_index, decltype(Variant().key())>, std::uint32_t> programs_;
  kernel::uint unsubmitted_jobs_ = 0;
};

}  // namespace cistern::webgpu
