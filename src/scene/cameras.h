#pragma once

#include "cistern/settings.h"
#include "kernel/world/camera.h"
#include "scene/compiled_scene.h"

namespace cistern {

/// The views of a compiled scene.
class Cameras {
 public:
  Cameras(const Scene& scene, const CompiledScene& compiled);

  /// `aspect` is the image's width over its height. Without a camera in the scene, the view frames it. Without a focus
  /// or target, the focus is on the scene's centre.
  kernel::Camera camera(const View& view, float aspect) const;

 private:
  const Camera& find(const std::string& name) const;
  kernel::Camera framing(float half_height, float aspect) const;
  kernel::Camera from_scene(const Camera& camera) const;

  std::vector<Camera> cameras_;
  std::array<double, 3> shift_;
  kernel::float3 centre_;
  kernel::Basis axes_ = {};                                                             ///< of the framing view
  kernel::Box extent_ = {kernel::float3(kernel::kFar), kernel::float3(-kernel::kFar)};  ///< along those
};

}  // namespace cistern
