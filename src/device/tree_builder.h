#pragma once

#include <vector>

#include "kernel/world/world.h"

namespace cistern {

/// What `kernel::traverse_tree` walks. A triangle that was split stands in several leaves.
struct Tree {
  std::vector<kernel::TreeNode> nodes;
  std::vector<kernel::TreeTriangle> triangles;
};

/// By the surface area heuristic, which Embree's builder decides. Spatial `splits` (Stich et al. 2009) make a faster
/// tree, which cannot be refitted. Without them it has no more nodes or triangles than there are faces.
Tree build_tree(const std::vector<kernel::TreeTriangle>& faces, bool splits);

}  // namespace cistern
