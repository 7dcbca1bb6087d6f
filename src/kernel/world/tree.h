#pragma once

#include "kernel/world/texture.h"

// Traversal of our own tree, for devices without a ray tracer of their own.
namespace cistern::kernel {

inline constexpr uint kTreeDepth = 32;

/// Of a ray into a box.
struct Entry {
  bool exists;
  float distance;
};

/// A ray, ready to meet boxes and triangles.
struct Probe {
  float3 origin;
  float3 direction;
  float3 inverse;  ///< of the direction
  float3 offset;   ///< -origin × inverse
  float3 across;   ///< with `up`, flattens space along the ray
  float3 up;

  /// With a centre and half sides, no axis needs a min or max. Rounding can only add hits: the builder pads boxes for
  /// the error that grows with their coordinates, and the factor here covers the error that grows with distance.
  HD Entry enters(float3 centre, float3 half_sides, float reach) const {
    const auto middle = centre * inverse + offset;
    const auto near = middle - half_sides * abs(inverse);
    const auto far = middle + half_sides * abs(inverse);
    const float first = latest_or_zero(near.x, near.y, near.z);
    return {first <= min(earliest(far.x, far.y, far.z), reach) * 1.000001F, first};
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

/// Replaces `hit`, and shortens the ray, if the triangle stops the ray sooner.
HD bool meet_triangle(const World& world, Ray& ray, const Probe& probe, const TreeTriangle& face, Hit& hit) {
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
  const float distance =
      dot(weights, float3(dot(a, probe.direction), dot(b, probe.direction), dot(c, probe.direction)));
  if (distance <= 0 || distance > ray.reach) return false;
  // Between faces that coincide, the order of the tree must not decide.
  if (distance == ray.reach && face.instance + face.triangle >= hit.instance + hit.triangle) return false;
  const Hit found = {face.instance, face.triangle, float2(weights.y, weights.z)};
  if (!accepts(world, ray, found, face.flags, area > 0)) return false;
  hit = found;
  ray.reach = distance;
  return true;
}

/// The lower half of each word is left in: it only makes the box a little larger.
HD float3 first_half_sides(const HalfSides& pair) { return {asfloat(pair.x), asfloat(pair.y), asfloat(pair.z)}; }
HD float3 second_half_sides(const HalfSides& pair) {
  return {asfloat(pair.x << 16), asfloat(pair.y << 16), asfloat(pair.z << 16)};
}

/// The subtrees that a ray has yet to visit, above a `kNone`.
struct Backlog {
  uint links[3 * kTreeDepth + 2];
};

/// Where a ray is heading next. It is kept apart from its `Backlog`, so that it can stay in registers.
struct Heading {
  uint link;
  uint depth;  ///< of the backlog

  /// Takes the nearer of two children, or with `any` the later, and puts off the other if the ray enters both.
  HD void consider(uint child, const Entry& entry, bool any, Entry& best, Backlog& backlog) {
    const bool wins = entry.exists && (any || !best.exists || entry.distance < best.distance);
    if (entry.exists && best.exists) backlog.links[depth++] = wins || any ? link : child;
    if (wins) {
      link = child;
      best.distance = entry.distance;
    }
    best.exists = best.exists || entry.exists;
  }
};

/// The closest hit, or with `any` the first one found.
///
/// Threads that run together descend until a quarter of them have reached a leaf, and then those meet a triangle each.
/// Waiting for all of them takes up to twice as long.
HD Hit traverse_tree(const World& world, Ray ray, bool any) {
  const auto probe = probe_for(ray);
  auto hit = no_hit();
  Backlog backlog;
  backlog.links[0] = kNone;
  backlog.links[1] = world.tree_roots.y;
  Heading next = {world.tree_roots.x, 2};
  while (next.link != kNone) {
    const uint lanes = active_lanes();
    while ((next.link & kLeaf) == 0) {
      const auto node = world.tree[next.link];
      next.link = node.a.link;
      auto best = probe.enters(node.a.centre, first_half_sides(node.ab), ray.reach);
      next.consider(node.b.link, probe.enters(node.b.centre, second_half_sides(node.ab), ray.reach), any, best,
                    backlog);
      next.consider(node.c.link, probe.enters(node.c.centre, first_half_sides(node.cd), ray.reach), any, best, backlog);
      next.consider(node.d.link, probe.enters(node.d.centre, second_half_sides(node.cd), ray.reach), any, best,
                    backlog);
      if (!best.exists) next.link = backlog.links[--next.depth];
      if (many_wait(lanes)) break;
    }
    if ((next.link & kLeaf) != 0 && next.link != kNone) {
      const auto face = world.tree_triangles[next.link & ~kLeaf];
      const bool done = meet_triangle(world, ray, probe, face, hit) && any;
      next.link += 1;
      if ((face.flags & kLastInLeaf) != 0) next.link = backlog.links[--next.depth];
      if (done) next.link = kNone;
    }
  }
  return hit;
}

}  // namespace cistern::kernel
