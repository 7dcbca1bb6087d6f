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

HD bool is_clear(const World& world, const Ray& ray) {
  if (ray.reach == 0) return false;
  return !is_blocked(world, ray);
}

HD Answer answer(const World& world, const Query& query) {
  Answer found = {is_clear(world, query.shadow), query.onward.reach > 0, {kNone, kNone, float2(0, 0)}};
  if (found.followed) found.hit = closest_hit(world, query.onward);
  return found;
}

}  // namespace cistern::kernel
