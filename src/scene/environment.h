#pragma once

#include "scene/compiled_scene.h"

namespace cistern {

/// Copies the map, builds its distributions, and returns the integral of its brightness over all directions.
double compile_environment(const Image& map, CompiledScene& compiled);

}  // namespace cistern
