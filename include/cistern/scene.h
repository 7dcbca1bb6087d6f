#pragma once

#include <optional>
#include <string>
#include <vector>

#include "cistern/animation.h"
#include "cistern/parts.h"

namespace cistern {

struct Scene {
  std::vector<Bitmap> bitmaps;
  std::vector<Material> materials;
  std::vector<Mesh> meshes;
  std::vector<Instance> instances;
  std::vector<Light> lights;
  std::vector<Camera> cameras;  ///< without one, the scene is framed
  /// Latitude and longitude: +Y along the top edge, -Z in the middle, and +X to the right of that.
  std::optional<Image> environment;
  float environment_rotation = 0;  ///< radians about +Y, anticlockwise from above
  std::optional<Animation> animation;
  std::vector<std::string> notes;  ///< one sentence for each thing in the file that was not loaded
};

/// Throws an `Error` that names the first part with an index, a length or a number that cannot be rendered.
void check_scene(const Scene& scene);

}  // namespace cistern
