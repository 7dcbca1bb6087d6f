#pragma once

#include <future>

#include "render/moving_world.h"
#include "scene/animator.h"
#include "scene/cameras.h"

namespace cistern {

/// What a scene that is compiled again takes over, so that neither its views nor its motion show a break.
struct Handover {
  Cameras cameras;
  double seconds;
  std::vector<std::pair<std::uint32_t, Transform>> instances;  ///< where the edited ones were last shown
};

/// A compiled scene in a device's memory, at one moment of its animation: at first, time 0.
class DeviceScene {
 public:
  DeviceScene(Device& device, const Scene& scene) : DeviceScene(device, scene, animated_parts(scene), {}) {}
  DeviceScene(Device& device, const Scene& scene, const Changeable& changeable, const std::optional<Handover>& before);

  const kernel::World& world() const { return moving_ ? moving_->world() : world_; }
  const kernel::World& last_world() const { return moving_ ? moving_->last_world() : world_; }
  const Cameras& cameras() const { return *cameras_; }
  const std::array<double, 3>& shift() const { return shift_; }
  bool has_large_lights() const { return has_large_lights_; }
  /// Whether anything but a camera may change.
  bool world_moves() const { return moving_.has_value(); }
  size_t bytes() const { return array_bytes_ + tracer_.bytes + (moving_ ? moving_->bytes() : 0); }

  /// Has the device run the lowest tier, from `least` up, that renders every moment so far.
  void specialise(kernel::Tier least);

  /// See `MovingWorld::start` and `move`.
  void start_at(double seconds);
  void move_to(double seconds);
  /// Grows whenever either, or an edit, may have changed something.
  std::uint64_t moves() const { return moves_; }
  /// Of the world, from 0. It grows by 1 where `last_world` is the one before, and by more for any other change.
  std::uint64_t version() const { return version_; }
  /// Starts to work out a pose that will be asked for next, on another thread.
  void expect(double seconds);

  // These parts of `scene` show from the next start or move on, whatever the animation says. They must be changeable.
  void edit_world(const Scene& scene, const Parts& parts);
  void edit_cameras(const Scene& scene, const Parts& parts);
  /// See `Recorder::is_outgrown_by`.
  bool is_outgrown_by(const Scene& scene, const Parts& parts) const;
  Handover hand_over(const Scene& scene, const Parts& parts) const;

 private:
  void upload(const CompiledScene& compiled);
  void note_tiers(const Edits& edits);
  Edits pose(double seconds);

  Device& device_;
  std::optional<Recorder> recorder_;
  std::optional<Animator> animator_;
  std::optional<Cameras> cameras_;
  std::array<double, 3> shift_ = {};
  kernel::Tier tier_ = kernel::Tier::kFull;
  std::optional<kernel::Tier> running_;  ///< on the device
  bool has_large_lights_ = false;
  double seconds_ = 0;
  std::uint64_t moves_ = 0;
  std::uint64_t version_ = 0;
  size_t array_bytes_ = 0;
  Resource arrays_;
  Tracer tracer_;
  kernel::World world_ = {};
  std::optional<MovingWorld> moving_;
  double expected_seconds_ = 0;
  std::future<Moment> expected_;
};

}  // namespace cistern
