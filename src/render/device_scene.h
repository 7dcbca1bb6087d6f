#pragma once

#include <future>

#include "render/moving_world.h"
#include "scene/cameras.h"

namespace cistern {

/// A compiled scene in a device's memory, at one moment of its animation: at first, time 0.
class DeviceScene {
 public:
  DeviceScene(Device& device, const Scene& scene);

  const kernel::World& world() const { return moving_ ? moving_->world() : world_; }
  const Cameras& cameras() const { return *cameras_; }
  const std::array<double, 3>& shift() const { return shift_; }
  /// The lowest that renders every moment so far.
  kernel::Tier tier() const { return tier_; }
  bool has_large_lights() const { return has_large_lights_; }
  /// Whether anything but a camera is animated.
  bool world_moves() const { return moving_.has_value(); }
  size_t bytes() const { return array_bytes_ + tracer_.bytes + (moving_ ? moving_->bytes() : 0); }

  /// See `MovingWorld::start` and `move`.
  void start_at(double seconds);
  bool move_to(double seconds);
  /// Grows whenever either may have changed something.
  std::uint64_t moves() const { return moves_; }
  /// Starts to work out a pose that will be asked for next, on another thread.
  void expect(double seconds);

 private:
  void upload(Device& device, const CompiledScene& compiled);
  Edits pose(double seconds);

  std::optional<Animator> animator_;
  std::optional<Cameras> cameras_;
  std::array<double, 3> shift_ = {};
  kernel::Tier tier_ = kernel::Tier::kFull;
  bool has_large_lights_ = false;
  double seconds_ = 0;
  std::uint64_t moves_ = 0;
  size_t array_bytes_ = 0;
  Resource arrays_;
  Tracer tracer_;
  kernel::World world_ = {};
  std::optional<MovingWorld> moving_;
  double expected_seconds_ = 0;
  std::future<Moment> expected_;
};

}  // namespace cistern
