#pragma once

#include <vector>

#include "kernel/world/world.h"

namespace cistern {

/// What `kernel::traverse_tree` walks. A triangle that was split stands in several leaves.
struct Tree {
  std::vector<kernel::TreeNode> nodes;
  std::vector<kernel::TreeTriangle> triangles;
};

/// By the surface area heuristic with spatial splits (Stich et al. 2009), which Embree's builder decides.
Tree build_tree(const std::vector<kernel::TreeTriangle>& faces);

}  // namespace cistern
