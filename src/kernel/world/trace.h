#pragma once

#include "kernel/world/tree.h"

// The two questions that kernels ask about rays, and who answers them.
namespace cistern::kernel {

#if defined(__CUDACC__) || defined(__SLANG__)
HD Hit closest_hit(const World& world, const Ray& ray) { return traverse_tree(world, ray, false); }
HD bool is_blocked(const World& world, const Ray& ray) { return traverse_tree(world, ray, true).instance != kNone; }
#else
// Embree, in `device/cpu`.
Hit closest_hit(const World& world, const Ray& ray);
bool is_blocked(const World& world, const Ray& ray);
#endif

HD Answer answer(const World& world, const Query& query) {
  Answer found = {false, false, query.onward.reach > 0, no_hit()};
  if (query.shadow.reach > 0) {
    found.blocked = is_blocked(world, query.shadow);
    found.clear = !found.blocked;
  }
  if (found.followed) found.hit = closest_hit(world, query.onward);
  return found;
}

}  // namespace cistern::kernel
