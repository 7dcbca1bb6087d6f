#pragma once

#include "kernel/world/light_bounds.h"
#include "kernel/world/tree_nodes.h"

// Passes that fit the trees of what moves around a new pose, keeping their links.
namespace cistern::kernel {

/// The nodes of one launch, none of which is above another. They are numbered from their tree's root.
struct Level {
  Span<uint> order;
  MutableSpan<float> costs;  ///< by node; their sum grows as the tree gets worse
  uint first;
  uint root;  ///< in the world's array

  HD uint node(uint job) const { return order[first + job]; }
};

struct PlaceFacesPass {
  World world;
  MutableSpan<TreeTriangle> faces;  ///< `world.tree_triangles`
  uint first;
  uint unused;

  HD void run(uint job) const {
    const auto old = faces[first + job];
    auto face = face_of(world, old.instance, old.triangle);
    face.flags |= old.flags & kLastInLeaf;
    faces.store(first + job, face);
  }
};

struct RefitTreePass {
  Level level;
  Span<TreeTriangle> faces;
  MutableSpan<TreeNode> nodes;
  MutableSpan<Box> boxes;

  HD Branch branch(uint link) const {
    Branch found = {empty_box(), link};
    if ((link & kLeaf) == 0) found.box = boxes[link - level.root];
    for (uint next = link; (link & kLeaf) != 0 && next != kNone;) {
      const auto face = faces[next & ~kLeaf];
      found.box = box_around(found.box, box_around(face));
      next = (face.flags & kLastInLeaf) != 0 ? kNone : next + 1;
    }
    return found;
  }

  HD void run(uint job) const {
    const uint node = level.node(job);
    const auto old = nodes[level.root + node];
    const auto a = branch(old.a.link);
    const auto b = branch(old.b.link);
    const auto c = branch(old.c.link);
    const auto d = branch(old.d.link);
    const auto box = box_around(box_around(a.box, b.box), box_around(c.box, d.box));
    nodes.store(level.root + node, node_of(a, b, c, d));
    boxes.store(node, box);
    level.costs.store(node, dot(box.high - box.low, box.high - box.low));
  }
};

/// A leaf also brings its triangle's light up to date.
struct RefitLightsPass {
  World world;
  Level level;
  MutableSpan<Light> lights;           ///< `world.lights`
  MutableSpan<LightCluster> clusters;  ///< `world.light_tree`
  MutableSpan<LightBound> bounds;

  HD LightBound leaf(uint index) const {
    auto light = lights[index];
    if (light.kind() == LightKind::kTriangle) {
      const float chance = light.chance;
      light = triangle_light(face_of(world, light.instance, light.triangle),
                             world.materials[world.instances[light.instance].material]);
      light.chance = chance;
      lights.store(index, light);
    }
    return bound_of(world, light);
  }

  HD void run(uint job) const {
    const uint node = level.node(job);
    const uint link = clusters[level.root + node].link;
    LightBound bound = {};
    if ((link & kLeaf) != 0) {
      bound = leaf(world.distant_lights + (link & ~kLeaf));
    } else {
      bound = bound_around(bounds[link - level.root], bounds[link + 1 - level.root]);
    }
    clusters.store(level.root + node, cluster_of(bound, link));
    bounds.store(node, bound);
    level.costs.store(node, bound.radius);
  }
};

}  // namespace cistern::kernel
