#pragma once

#include "scene/rig.h"

namespace cistern {

/// A record and its place, as `kernel::EditPass` reads them.
template <typename Record>
struct Edit {
  Record record;
  kernel::uint index;
  std::array<kernel::uint, 3> unused = {};
};

/// Every record that an animation touches, as it is at one moment.
struct Edits {
  std::vector<Edit<kernel::Instance>> instances;
  std::vector<Edit<kernel::Material>> materials;
  std::vector<Edit<kernel::MaterialExtras>> extras;
  std::vector<Edit<kernel::Texture>> textures;
  std::vector<Edit<kernel::Light>> lights;
  std::vector<float> weights;
  std::vector<kernel::Joint> joints;

  bool operator==(const Edits& other) const;
};

struct Moment {
  Edits edits;
  std::vector<Camera> cameras;  ///< all of the scene's
};

/// Turns an animation's poses into the kernels' records.
class Animator {
 public:
  /// The scene has an animation.
  Animator(const Scene& scene, const CompiledScene& compiled);

  Moment at(double seconds) const;

  /// Calls `visit` with the corners of the moving faces, at a few moments throughout the clip.
  void sweep(const CompiledScene& compiled, const Rig& rig, const std::function<void(kernel::float3)>& visit) const;

  /// Of the deformers.
  Rig rig(const Scene& scene, const CompiledScene& compiled) const;

 private:
  Pose checked_pose(double seconds) const;
  void edit_materials(const Pose& pose, Edits& edits) const;

  std::function<Pose(double)> pose_at_;
  double seconds_;
  std::array<double, 3> shift_;
  Moment first_;  ///< whose records the others are made from
  std::vector<std::uint32_t> cameras_;
  std::vector<Vec3> instance_pivots_;
  struct DeformerLayout {
    Vec3 pivot;
    size_t weights;
    size_t joints;
  };
  std::vector<DeformerLayout> deformers_;
};

}  // namespace cistern
