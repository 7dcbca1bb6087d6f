#pragma once

#include "cistern/lighting.h"
#include "cistern/renderer.h"

namespace cistern::cli {

/// What to render, and where.
struct Subject {
  Source source;
  Lighting lighting;
  DeviceKind device = DeviceKind::kAuto;
};

/// Loads the scene, with its animation or without, lights it, and tells the user of anything that was left out or
/// added.
LitScene load_subject(const Subject& subject, bool animated);

/// Puts the scene on the subject's device.
Renderer prepare(Scene&& scene, const Subject& subject);

}  // namespace cistern::cli
