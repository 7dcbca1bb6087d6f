#pragma once

#include "kernel/pass/edit.h"
#include "scene/compiled_scene.h"

namespace cistern {

/// What `kernel::DeformPass` reads of all deformers, whatever the pose. Their weights and joints are numbered through.
struct Rig {
  std::vector<kernel::RestCorner> corners;
  std::vector<kernel::MorphOffset> offsets;
  std::vector<kernel::Influence> influences;
  kernel::uint weights = 0;
  kernel::uint joints = 0;
};

/// `shapes` are any pose's.
Rig compile_rig(const std::vector<Deformer>& deformers, const std::vector<Shape>& shapes,
                const std::vector<MeshPlace>& places);

}  // namespace cistern
