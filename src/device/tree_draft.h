#pragma once

#include <algorithm>
#include <array>
#include <deque>

#include "kernel/world/world.h"

namespace cistern {

/// A node of our tree, before it is laid out for the kernels.
struct DraftNode {
  static constexpr kernel::uint kWidth = 4;
  static constexpr kernel::uint kLeafSize = 4;

  std::array<kernel::Box, kWidth> boxes;
  std::array<const DraftNode*, kWidth> children;  ///< null where there is none
  std::array<kernel::uint, kLeafSize> faces;
  kernel::uint nodes;      ///< inner ones, from here down
  kernel::uint triangles;  ///< from here down
  kernel::uint height;

  void adopt(size_t place, const DraftNode& child) {
    children[place] = &child;
    nodes = std::max(nodes, 1U) + child.nodes;
    triangles += child.triangles;
    height = std::max(height, child.height + 1);
  }
};

/// The same subtrees under a better crown. A builder that works from the top down chooses its first splits blindly, and
/// those are the nodes that every ray visits. The new nodes are kept in `storage`.
const DraftNode& with_better_crown(const DraftNode& root, std::deque<DraftNode>& storage);

}  // namespace cistern
