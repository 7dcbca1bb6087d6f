#include "device/tree_builder.h"

#include <tbb/parallel_for.h>
#include <tbb/parallel_invoke.h>

#include <algorithm>
#include <array>

#include "device/embree.h"
#include "kernel/world/tree.h"

namespace cistern {
namespace {

using namespace kernel;
using Faces = std::vector<TreeTriangle>;

constexpr uint kLeafSize = 4;

/// A node as the builder leaves it.
struct Draft {
  std::array<Box, 2> boxes;
  std::array<Draft*, 2> children;  ///< null in a leaf
  std::array<uint, kLeafSize> faces;
  uint nodes;      ///< inner ones, from here down
  uint triangles;  ///< from here down
};

Draft* new_draft(RTCThreadLocalAllocator allocator) {
  return new (rtcThreadLocalAlloc(allocator, sizeof(Draft), alignof(Draft))) Draft();
}

template <typename Bounds>
Box box_of(const Bounds& bounds) {
  return {{bounds.lower_x, bounds.lower_y, bounds.lower_z}, {bounds.upper_x, bounds.upper_y, bounds.upper_z}};
}

RTCBounds bounds_of(const Box& box) { return {box.low.x, box.low.y, box.low.z, 0, box.high.x, box.high.y, box.high.z, 0}; }

/// See `Probe::enters`. It also covers the rounding of split planes.
Box padded(const Box& box) {
  const auto pad = float3(largest(max(abs(box.low), abs(box.high))) * 4e-7F);
  return {box.low - pad, box.high + pad};
}

void split_face(const RTCBuildPrimitive* part, uint axis, float plane, RTCBounds* below, RTCBounds* above, void* faces) {
  const TreeTriangle& face = (*static_cast<const Faces*>(faces))[part->primID];
  const std::array corners = {face.a, face.b, face.c};
  const auto height = [&](float3 point) { return std::array{point.x, point.y, point.z}[axis] - plane; };
  std::array<Box, 2> sides;
  sides.fill({float3(kFar), float3(-kFar)});
  const auto add = [&](size_t side, float3 point, float error) {
    sides[side] = {min(sides[side].low, point - float3(error)), max(sides[side].high, point + float3(error))};
  };
  for (size_t i = 0; i < 3; ++i) {
    const float3 from = corners[i];
    const float3 to = corners[(i + 1) % 3];
    if (height(from) <= 0) add(0, from, 0);
    if (height(from) >= 0) add(1, from, 0);
    if ((height(from) < 0) == (height(to) < 0)) continue;
    const auto crossing = lerp(from, to, height(from) / (height(from) - height(to)));
    for (const size_t side : {0, 1}) add(side, crossing, margin_for(from, to, to) / 8);
  }
  const Box whole = box_of(*part);
  *below = bounds_of({max(sides[0].low, whole.low), min(sides[0].high, whole.high)});
  *above = bounds_of({max(sides[1].low, whole.low), min(sides[1].high, whole.high)});
}

void set_callbacks(RTCBuildArguments& arguments) {
  arguments.splitPrimitive = split_face;
  arguments.createNode = [](RTCThreadLocalAllocator allocator, uint, void*) -> void* { return new_draft(allocator); };
  arguments.setNodeBounds = [](void* node, const RTCBounds** bounds, uint, void*) {
    static_cast<Draft*>(node)->boxes = {padded(box_of(*bounds[0])), padded(box_of(*bounds[1]))};
  };
  arguments.setNodeChildren = [](void* node, void** children, uint, void*) {
    auto* left = static_cast<Draft*>(children[0]);
    auto* right = static_cast<Draft*>(children[1]);
    auto* draft = static_cast<Draft*>(node);
    draft->children = {left, right};
    draft->nodes = 1 + left->nodes + right->nodes;
    draft->triangles = left->triangles + right->triangles;
  };
  arguments.createLeaf = [](RTCThreadLocalAllocator allocator, const RTCBuildPrimitive* parts, size_t count, void*) -> void* {
    Draft* leaf = new_draft(allocator);
    leaf->triangles = uint(count);
    for (size_t i = 0; i < count; ++i) leaf->faces[i] = parts[i].primID;
    std::sort(leaf->faces.begin(), leaf->faces.begin() + std::min(leaf->triangles, kLeafSize));
    return leaf;
  };
}

/// Writes a subtree depth first, from the given node and triangle on, and returns the link to it.
uint lay_out(const Draft& draft, const Faces& faces, Tree& tree, uint node, uint triangle) {
  if (draft.nodes == 0) {
    for (uint i = 0; i < draft.triangles; ++i) tree.triangles[triangle + i] = faces[draft.faces[i]];
    tree.triangles[triangle + draft.triangles - 1].flags |= kLastInLeaf;
    return triangle | kLeaf;
  }
  const Draft& first = *draft.children[0];
  TreeNode& out = tree.nodes[node];
  out.left_box = draft.boxes[0];
  out.right_box = draft.boxes[1];
  const auto left = [&] { out.left = lay_out(first, faces, tree, node + 1, triangle); };
  const auto right = [&] { out.right = lay_out(*draft.children[1], faces, tree, node + 1 + first.nodes, triangle + first.triangles); };
  if (draft.nodes > 4096) {
    tbb::parallel_invoke(left, right);
  } else {
    left();
    right();
  }
  return node;
}

/// A root whose two sides are the same leaf, since a root must be a fork. An empty leaf gets a triangle of no area.
Tree single_leaf(Faces faces) {
  if (faces.empty()) faces.emplace_back();
  faces.back().flags |= kLastInLeaf;
  Box box = {faces[0].a, faces[0].a};
  for (const TreeTriangle& face : faces) {
    for (const float3 corner : {face.a, face.b, face.c}) box = {min(box.low, corner), max(box.high, corner)};
  }
  return {{{padded(box), padded(box), kLeaf, kLeaf, {}}}, std::move(faces)};
}

}  // namespace

Tree build_tree(const Faces& faces) {
  if (faces.size() <= kLeafSize) return single_leaf(faces);
  const size_t capacity = faces.size() * 3 / 2 + 1024;  // what is spare goes to splits
  const auto parts = std::make_unique_for_overwrite<RTCBuildPrimitive[]>(capacity);
  tbb::parallel_for(0U, uint(faces.size()), [&](uint i) {
    const auto low = min(faces[i].a, min(faces[i].b, faces[i].c));
    const auto high = max(faces[i].a, max(faces[i].b, faces[i].c));
    parts[i] = {low.x, low.y, low.z, 0, high.x, high.y, high.z, i};
  });

  const auto device = open_embree();
  const EmbreeHandle<RTCBVHTy> drafts(rtcNewBVH(device.get()), rtcReleaseBVH);
  RTCBuildArguments arguments = rtcDefaultBuildArguments();
  arguments.buildQuality = RTC_BUILD_QUALITY_HIGH;
  arguments.maxDepth = kTreeDepth;
  arguments.maxLeafSize = kLeafSize;
  arguments.bvh = drafts.get();
  arguments.primitives = parts.get();
  arguments.primitiveCount = faces.size();
  arguments.primitiveArrayCapacity = capacity;
  arguments.userPtr = const_cast<Faces*>(&faces);
  set_callbacks(arguments);
  const auto* root = static_cast<const Draft*>(rtcBuildBVH(&arguments));
  check_embree(device.get());

  Tree tree = {std::vector<TreeNode>(root->nodes), Faces(root->triangles)};
  lay_out(*root, faces, tree, 0, 0);
  return tree;
}

}  // namespace cistern
