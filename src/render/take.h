#pragma once

#include "device/outlet.h"
#include "render/pipeline.h"

namespace cistern {

/// One still, or one film: which moments are rendered, and for how many frames each. Without `frames` the sink gets the
/// one image of `settings.at`.
Stats shoot(Device& device, DeviceScene& scene, const Settings& settings, const std::optional<Frames>& frames,
            bool plainly, const FrameSink& sink, const Progress& progress);

/// A still, which stays on the device if that has an outlet.
TensorRendering shoot_tensors(Device& device, Outlet* outlet, DeviceScene& scene, const Settings& settings,
                              const Progress& progress);

}  // namespace cistern
