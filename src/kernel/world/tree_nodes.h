#pragma once

#include "kernel/world/tree.h"

// Making the records that `traverse_tree` reads, on the host or on a device.
namespace cistern::kernel {

/// An instance's triangle in world space.
HD TreeTriangle face_of(const World& world, uint instance, uint triangle) {
  const auto placing = world.instances[instance];
  const auto face = world.triangles[triangle];
  return {placing.place(world.corners[face.a].position),
          instance,
          placing.place(world.corners[face.b].position),
          triangle,
          placing.place(world.corners[face.c].position),
          world.materials[placing.material].flags | (placing.handedness < 0 ? kMirrored : 0U)};
}

HD Box box_around(const TreeTriangle& face) {
  return {min(face.a, min(face.b, face.c)), max(face.a, max(face.b, face.c))};
}

/// A node's child, before it is packed. Its box is empty where there is none.
struct Branch {
  Box box;
  uint link;
};

/// Rounded up for `pack_coarsely`, and padded as `Probe::enters` asks.
HD float3 half_sides_of(const Box& box) {
  if (box.is_empty()) return float3(-kFar);
  const auto half = (box.high - box.low) / 2 + float3(largest(max(abs(box.low), abs(box.high))) * 4e-7F);
  return {asfloat(asuint(half.x) + 0xffffU), asfloat(asuint(half.y) + 0xffffU), asfloat(asuint(half.z) + 0xffffU)};
}

HD HalfSides half_sides_of(const Branch& first, const Branch& second) {
  const auto a = half_sides_of(first.box);
  const auto b = half_sides_of(second.box);
  return {pack_coarsely(a.x, b.x), pack_coarsely(a.y, b.y), pack_coarsely(a.z, b.z)};
}

HD TreeChild child_of(const Branch& branch) { return {(branch.box.low + branch.box.high) / 2, branch.link}; }

HD TreeNode node_of(const Branch& a, const Branch& b, const Branch& c, const Branch& d) {
  return {child_of(a), child_of(b), child_of(c), child_of(d), half_sides_of(a, b), half_sides_of(c, d), {0, 0}};
}

}  // namespace cistern::kernel
