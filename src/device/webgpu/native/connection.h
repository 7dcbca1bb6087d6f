#pragma once

#include <wgpu.h>

#include <atomic>
#include <future>
#include <mutex>
#include <string_view>
#include <type_traits>
#include <unordered_map>

#include "device/webgpu/gpu.h"

namespace cistern::webgpu {

template <typename Handle, void (*kRelease)(Handle)>
using Owned = std::unique_ptr<std::remove_pointer_t<Handle>, std::integral_constant<void (*)(Handle), kRelease>>;
using OwnedBuffer = Owned<WGPUBuffer, wgpuBufferRelease>;
using OwnedPipeline = Owned<WGPUComputePipeline, wgpuComputePipelineRelease>;
using SharedLayout = std::shared_ptr<WGPUBindGroupLayoutImpl>;
using Program = std::shared_future<OwnedPipeline>;

/// A device of wgpu-native, and its queue. Any thread may use it.
class Connection {
 public:
  /// All renderers share one, until it is lost, so that the process compiles each shader once. See `open_gpu`.
  static Connection& shared(AdapterKind least);

  const Adapter& adapter() const { return adapter_; }
  bool has_timestamps() const { return has_timestamps_; }
  WGPUDevice device() const { return device_.get(); }
  WGPUQueue queue() const { return queue_.get(); }

  /// Throws an `Error` if a call on this thread has failed since the last check, or the device is lost.
  void check();
  OwnedBuffer make_buffer(WGPUBufferUsage usage, size_t bytes);
  /// On a thread of its own.
  Program compile(const std::string& wgsl, SharedLayout bindings);
  /// Waits for all that was submitted.
  void wait();
  /// The same, and then copies out the start of a buffer that can be mapped.
  void read(WGPUBuffer buffer, std::span<std::byte> bytes);

 private:
  explicit Connection(WGPUAdapter adapter);
  OwnedPipeline build(std::string_view wgsl, const SharedLayout& layout_of_bindings);

  Adapter adapter_;
  bool has_timestamps_ = false;
  std::atomic<bool> is_lost_ = false;
  Owned<WGPUDevice, wgpuDeviceRelease> device_;
  Owned<WGPUQueue, wgpuQueueRelease> queue_;
  std::mutex compiling_;
  std::unordered_map<std::string, Program> programs_;
};

}  // namespace cistern::webgpu
