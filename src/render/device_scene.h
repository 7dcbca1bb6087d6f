#pragma once

#include "device/device.h"
#include "scene/cameras.h"

namespace cistern {

/// A compiled scene in a device's memory.
class DeviceScene {
 public:
  DeviceScene(Device& device, const Scene& scene) : DeviceScene(device, scene, compile(scene)) {}

  const kernel::World& world() const { return world_; }
  const Cameras& cameras() const { return cameras_; }
  const std::array<double, 3>& shift() const { return shift_; }
  kernel::Tier tier() const { return tier_; }
  bool has_large_lights() const { return has_large_lights_; }
  size_t bytes() const { return array_bytes_ + tracer_.bytes; }

 private:
  DeviceScene(Device& device, const Scene& scene, CompiledScene compiled);

  Cameras cameras_;
  std::array<double, 3> shift_;
  kernel::Tier tier_;
  bool has_large_lights_;
  size_t array_bytes_ = 0;
  Resource arrays_;
  Tracer tracer_;
  kernel::World world_ = {};
};

}  // namespace cistern
