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

}  // namespace cistern::kernel
