#pragma once

#include "device/webgpu/native/connection.h"

namespace cistern::webgpu {

/// Marks in time: by the GPU's clock where the adapter has one, and else by the host's, which must wait for each.
class Clock {
 public:
  explicit Clock(Connection& connection);

  /// Without timestamps, all work must have been submitted.
  void mark(WGPUCommandEncoder encoder);
  /// Encode this after the last mark, submit it, and then call `intervals`.
  void resolve(WGPUCommandEncoder encoder);
  /// Waits, and gives the milliseconds from each mark to the next.
  std::vector<double> intervals();

 private:
  Connection& connection_;
  Owned<WGPUQuerySet, wgpuQuerySetRelease> queries_;
  OwnedBuffer resolved_;
  OwnedBuffer readable_;
  std::vector<std::uint64_t> ticks_;
};

}  // namespace cistern::webgpu
