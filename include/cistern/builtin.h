#pragma once

#include "cistern/image.h"
#include "cistern/scene.h"

namespace cistern {

/// A flooded hall of columns, lit by thousands of lanterns.
Scene demo_scene();

/// A bright, hazy day, as an environment.
Image default_sky();

/// Whether a scene is a model rather than a lit set: it has no environment, no punctual light and no emission above 1.
bool needs_sky(const Scene& scene);

}  // namespace cistern
