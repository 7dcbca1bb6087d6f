#pragma once

#include <vector>

#include "kernel/world/light_bounds.h"

namespace cistern {

/// A local light, as the tree sees it.
struct LightLeaf {
  kernel::LightBound bound;
  kernel::uint index = 0;  ///< among the local lights
};

/// See `kernel::choose_from_tree`. Each cluster comes before those below it, and links count from the root.
std::vector<kernel::LightCluster> build_light_tree(std::vector<LightLeaf> lights);

/// The same tree, for an array in which its root stands at `root`.
std::vector<kernel::LightCluster> rooted_at(kernel::uint root, std::vector<kernel::LightCluster> tree);

}  // namespace cistern
