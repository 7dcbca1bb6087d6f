#include "device/webgpu/native/clock.h"

#include <chrono>

namespace cistern::webgpu {
namespace {

constexpr std::uint32_t kMostMarks = 1024;  // a frame with the most rounds of reuse has under a hundred
constexpr size_t kTickBytes = sizeof(std::uint64_t);

}  // namespace

Clock::Clock(Connection& connection) : connection_(connection) {
  if (!connection.has_timestamps()) return;
  WGPUQuerySetDescriptor descriptor = WGPU_QUERY_SET_DESCRIPTOR_INIT;
  descriptor.type = WGPUQueryType_Timestamp;
  descriptor.count = kMostMarks;
  queries_.reset(wgpuDeviceCreateQuerySet(connection.device(), &descriptor));
  resolved_ = connection.make_buffer(WGPUBufferUsage_QueryResolve | WGPUBufferUsage_CopySrc, kMostMarks * kTickBytes);
  readable_ = connection.make_buffer(WGPUBufferUsage_MapRead | WGPUBufferUsage_CopyDst, kMostMarks * kTickBytes);
}

void Clock::mark(WGPUCommandEncoder encoder) {
  if (!queries_) {
    connection_.wait();
    ticks_.push_back(std::chrono::nanoseconds(std::chrono::steady_clock::now().time_since_epoch()).count());
    return;
  }
  // Core WebGPU stamps only passes, so this is an empty one.
  const WGPUPassTimestampWrites writes = {nullptr, queries_.get(), WGPU_QUERY_SET_INDEX_UNDEFINED,
                                          std::uint32_t(ticks_.size())};
  WGPUComputePassDescriptor descriptor = WGPU_COMPUTE_PASS_DESCRIPTOR_INIT;
  descriptor.timestampWrites = &writes;
  const Owned<WGPUComputePassEncoder, wgpuComputePassEncoderRelease> pass(
      wgpuCommandEncoderBeginComputePass(encoder, &descriptor));
  wgpuComputePassEncoderEnd(pass.get());
  ticks_.push_back(0);
}

void Clock::resolve(WGPUCommandEncoder encoder) {
  if (!queries_ || ticks_.empty()) return;
  wgpuCommandEncoderResolveQuerySet(encoder, queries_.get(), 0, std::uint32_t(ticks_.size()), resolved_.get(), 0);
  wgpuCommandEncoderCopyBufferToBuffer(encoder, resolved_.get(), 0, readable_.get(), 0, ticks_.size() * kTickBytes);
}

std::vector<double> Clock::intervals() {
  connection_.wait();
  if (queries_ && !ticks_.empty()) connection_.read(readable_.get(), std::as_writable_bytes(std::span(ticks_)));
  const double nanoseconds = queries_ ? wgpuQueueGetTimestampPeriod(connection_.queue()) : 1;
  std::vector<double> intervals;
  for (size_t i = 1; i < ticks_.size(); ++i)
    intervals.push_back(ticks_[i] > ticks_[i - 1] ? double(ticks_[i] - ticks_[i - 1]) * nanoseconds / 1e6 : 0);
  ticks_.clear();
  return intervals;
}

}  // namespace cistern::webgpu
