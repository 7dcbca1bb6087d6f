#pragma once

#include "kernel/world/texture.h"

// Traversal of our own binary tree, for devices without a ray tracer of their own.
namespace cistern::kernel {

inline constexpr uint kTreeDepth = 48;

/// A ray, ready to meet boxes and triangles.
struct Probe {
  float3 origin;
  float3 direction;
  float3 inverse;  ///< of the direction
  float3 offset;   ///< -origin × inverse
  float3 across;   ///< with `up`, flattens space along the ray
  float3 up;

  /// The distance at which it enters the box, or `kFar` or more. Rounding can only add hits: the builder pads boxes for
  /// the error that grows with their coordinates, and the factor here covers the error that grows with distance.
  HD float enters(const Box& box, float reach) const {
    const auto a = box.low * inverse + offset;
    const auto b = box.high * inverse + offset;
    const float first = max(largest(min(a, b)), 0.0F);
    return first <= min(smallest(max(a, b)), reach) * 1.000001F ? first : kFar;
  }

  HD float2 flatten(float3 a) const {
    return {mad(a.x, across.x, mad(a.y, across.y, unfused_product(a.z, across.z))),
            mad(a.x, up.x, mad(a.y, up.y, unfused_product(a.z, up.z)))};
  }
};

HD float bounded_inverse(float x) { return sign_of(x) / max(abs(x), 1 / kFar); }

HD Probe probe_for(const Ray& ray) {
  const auto d = ray.direction;
  const auto inverse = float3(bounded_inverse(d.x), bounded_inverse(d.y), bounded_inverse(d.z));
  const auto basis = basis_around(d);
  return {ray.origin, d, inverse, -ray.origin * inverse, basis.x, basis.y};
}

/// Twice the signed area that an edge spans with the ray. The triangle on the edge's other side gets exactly the
/// negative, which makes intersection watertight (Woop et al. 2013).
HD float edge_area(float2 a, float2 b) { return unfused_product(a.x, b.y) - unfused_product(a.y, b.x); }

/// Whether a ray stops at a triangle that it crosses, with these `TreeTriangle::flags` and this winding as it sees it.
HD bool accepts(const World& world, const Ray& ray, const Hit& hit, uint flags, bool clockwise) {
  const bool from_behind = clockwise != ((flags & kMirrored) != 0);
  if (ray.from_camera && from_behind && (flags & kDoubleSided) == 0) return false;
  if ((flags & kSeeThrough) == 0) return true;
  return stops_ray(world, hit, ray.alpha_seed);
}

/// Replaces `hit`, and shortens `reach`, if the triangle stops the ray sooner.
HD bool meet_triangle(const World& world, const Ray& ray, const Probe& probe, const TreeTriangle& face, Hit& hit,
                      float& reach) {
  const auto a = face.a - probe.origin;
  const auto b = face.b - probe.origin;
  const auto c = face.c - probe.origin;
  const auto flat_a = probe.flatten(a);
  const auto flat_b = probe.flatten(b);
  const auto flat_c = probe.flatten(c);
  const auto areas = float3(edge_area(flat_b, flat_c), edge_area(flat_c, flat_a), edge_area(flat_a, flat_b));
  const float area = areas.x + areas.y + areas.z;
  if ((smallest(areas) < 0 && largest(areas) > 0) || abs(area) < kTiny) return false;
  const auto weights = areas / area;
  const float distance = dot(weights, float3(dot(a, probe.direction), dot(b, probe.direction), dot(c, probe.direction)));
  if (distance <= 0 || distance >= reach) return false;
  const Hit found = {face.instance, face.triangle, float2(weights.y, weights.z)};
  if (!accepts(world, ray, found, face.flags, area > 0)) return false;
  hit = found;
  reach = distance;
  return true;
}

/// The closest hit, or with `any` the first one found. Lanes descend together until each has a leaf, and then meet
/// triangles together (Aila and Laine 2009).
HD Hit traverse_tree(const World& world, const Ray& ray, bool any) {
  const auto probe = probe_for(ray);
  Hit hit = {kNone, kNone, float2(0, 0)};
  float reach = ray.reach;
  uint stack[kTreeDepth + 1];
  stack[0] = kNone;
  uint depth = 1;
  uint link = 0;
  while (link != kNone) {
    while ((link & kLeaf) == 0) {
      const auto node = world.tree[link];
      const float left = probe.enters(node.left_box, reach);
      const float right = probe.enters(node.right_box, reach);
      link = left <= right ? node.left : node.right;
      if (max(left, right) < kFar) stack[depth++] = left <= right ? node.right : node.left;
      if (min(left, right) >= kFar) link = stack[--depth];
    }
    if (link == kNone) break;
    const auto face = world.tree_triangles[link & ~kLeaf];
    if (meet_triangle(world, ray, probe, face, hit, reach) && any) break;
    link += 1;
    if ((face.flags & kLastInLeaf) != 0) link = stack[--depth];
  }
  return hit;
}

}  // namespace cistern::kernel
