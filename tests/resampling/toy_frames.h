#pragma once

#include <algorithm>
#include <span>

#include "device/cpu/cpu_device.h"
#include "device/passes.h"
#include "render/reuse.h"

namespace cistern::test {

using kernel::float3;
using kernel::uint;

/// What a technique needs, if it draws all its candidates in `begin`.
template <typename ToySample>
struct Toy {
  using Sample = ToySample;
  struct State {
    kernel::Draw<Sample> draw;
  };

  struct Detour {
    kernel::Hit hit;
  };

  struct Carry {
    Sample sample;
    float jacobian;
  };

  static bool has_domain(uint /*pixel*/) { return true; }
  static bool is_brief(uint pixel) { return pixel % 3 == 0; }
  static kernel::Lead lead(const Sample& /*sample*/) { return {}; }
  static Carry begin_carry(const Sample& sample, const Toy& /*from*/) { return {sample, 1}; }
  static kernel::Query ask(auto& /*state*/) { return {}; }
  static bool resume(auto& /*state*/, const kernel::Answer& /*answer*/) { return false; }
};

/// Runs a toy technique through the real passes. At first all pixels are alike, and each is its own history.
template <kernel::Technique T>
class ToyFrames {
 public:
  ToyFrames(kernel::PixelGrid grid, const ReusePlan& plan) : work_(device_, grid), reuse_(work_, plan) {
    device_.add_passes(kernel::List<kernel::NeighbourPass>());
    device_.add_passes(kernel::TechniquePasses<T>());
    work_.commit();
    std::fill_n(work_.guides.data, work_.guides.count, kernel::Guide{kernel::pack_direction({0, 0, 1}), 1, 0});
    for (uint pixel = 0; pixel < work_.history.count; ++pixel) work_.history.data[pixel] = pixel;
  }

  /// Each pixel's estimate. Frame 0 has no history.
  std::span<const float3> run(const Stages<T>& stages, uint frame, uint seed) {
    work_.has_history = frame > 0;
    device_.clear(work_.colour.data, work_.colour.bytes());
    work_.stopwatch.start_frame();
    reuse_.run(stages, kernel::hash(~seed, frame));
    work_.stopwatch.finish_frame(false);
    return {work_.colour.data, work_.colour.count};
  }

  Workspace& workspace() { return work_; }

 private:
  CpuDevice device_;
  Workspace work_;
  Reuse<T> reuse_;
};

}  // namespace cistern::test
