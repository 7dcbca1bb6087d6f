#pragma once

#include "cistern/settings.h"
#include "kernel/world/camera.h"
#include "scene/compiled_scene.h"

namespace cistern {

/// The views of a compiled scene.
class Cameras {
 public:
  /// Calls its argument with points that moving things pass through.
  using Sweep = std::function<void(const std::function<void(kernel::float3)>&)>;

  Cameras(const Scene& scene, const CompiledScene& compiled, const Sweep& sweep);

  /// The same views, of the scene compiled again with another shift.
  void rebase(const std::array<double, 3>& shift);

  void pose(std::uint32_t index, Camera camera) {
    if (!is_pinned_[index]) cameras_[index] = std::move(camera);
  }
  /// Poses no longer move it.
  void pin(std::uint32_t index, const Camera& camera) {
    cameras_[index] = camera;
    is_pinned_[index] = true;
  }
  /// Whether the view has jumped too far between two frames for one to help the other.
  bool is_cut(const kernel::Camera& before, const kernel::Camera& after) const;

  /// `aspect` is the image's width over its height. Without a camera in the scene, the view frames it. Without a focus
  /// or target, the focus is on the scene's centre.
  kernel::Camera camera(const View& view, float aspect) const;

 private:
  const Camera& find(const std::string& name) const;
  kernel::Camera framing(float half_height, float aspect) const;
  kernel::Camera from_scene(const Camera& camera) const;

  std::vector<Camera> cameras_;
  std::vector<bool> is_pinned_;
  std::array<double, 3> shift_;
  kernel::float3 centre_;
  float radius_;
  kernel::Basis axes_ = {};                   ///< of the framing view
  kernel::Box extent_ = kernel::empty_box();  ///< along those
};

}  // namespace cistern
