#pragma once

#include <vector>

#include "kernel/world/world.h"

namespace cistern {

/// A local light, as the tree sees it.
struct LightBound {
  kernel::float3 centre;
  float radius = 0;
  kernel::float3 axis;  ///< of unit length, or zero if it shines all round
  float cosine = 0;     ///< from the axis, of the edge of its cone
  float intensity = 0;  ///< at most
  kernel::uint index = 0;
};

/// The root comes first. See `kernel::choose_from_tree`.
std::vector<kernel::LightCluster> build_light_tree(std::vector<LightBound> lights);

}  // namespace cistern
