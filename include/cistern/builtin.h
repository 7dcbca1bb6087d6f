#pragma once

#include "cistern/image.h"
#include "cistern/scene.h"

namespace cistern {

/// A flooded hall of columns, lit by thousands of lanterns. They drift, and the camera sways, in a loop of 4 seconds.
Scene demo_scene();

/// A bright, hazy day, as an environment.
Image default_sky();

/// Whether a scene is a model rather than a lit set: it has no environment, no emission above 1 and no punctual
/// light. A sun does not count in a scene without a camera: such a model was made to be seen under a viewer's sky.
bool needs_sky(const Scene& scene);

}  // namespace cistern
