#pragma once

#include "scene/recorder.h"
#include "scene/rig.h"

namespace cistern {

struct Moment {
  Edits edits;                                            ///< every record that the animation touches
  std::vector<std::pair<std::uint32_t, Camera>> cameras;  ///< likewise, with their indices
};

/// Turns an animation's poses, which must fit it, into the kernels' records.
class Animator {
 public:
  /// The scene has an animation. The recorder must outlive this.
  Animator(const Scene& scene, const CompiledScene& compiled, const Recorder& recorder);

  Moment at(double seconds) const;

  /// Calls `visit` with the corners of the moving faces, at a few moments throughout the clip.
  void sweep(const CompiledScene& compiled, const Rig& rig, const std::function<void(kernel::float3)>& visit) const;

  /// Of the deformers.
  Rig rig(const Scene& scene, const CompiledScene& compiled) const;

 private:
  const Recorder& recorder_;
  std::function<Pose(double)> pose_at_;
  double seconds_;
  Parts parts_;
  std::vector<Vec3> pivots_;  ///< by deformer
};

}  // namespace cistern
