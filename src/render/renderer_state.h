#pragma once

#include "cistern/renderer.h"
#include "render/device_scene.h"

namespace cistern {

class Stage {
 public:
  static Stage& of(Renderer& renderer) { return *renderer.stage_; }
  Stage(const Scene& source, DeviceKind kind);

  Rendering still(const Settings& settings, bool plainly, const Progress& progress);
  Stats film(const Settings& settings, const Frames& frames, bool plainly, const FrameSink& sink,
             const Progress& progress);

  std::unique_ptr<Device> device;
  DeviceScene scene;
};

}  // namespace cistern
