#pragma once

#include "kernel/world/camera.h"
#include "scene/compiled_scene.h"

namespace cistern {

/// The views of a compiled scene.
class Cameras {
 public:
  Cameras(const Scene& scene, const CompiledScene& compiled);

  /// `name` may be a camera's number, or empty for the first camera or, without one, a view that frames the scene.
  /// `aspect` is the image's width over its height.
  kernel::Camera view(const std::string& name, float aspect) const;

 private:
  const Camera& find(const std::string& name) const;
  kernel::Camera framing(float aspect) const;

  std::vector<Camera> cameras_;
  std::array<double, 3> shift_;
  kernel::Box extent_ = {kernel::float3(kernel::kFar), kernel::float3(-kernel::kFar)};  ///< along the framing view's axes
};

}  // namespace cistern
