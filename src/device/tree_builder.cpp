#include "device/tree_builder.h"

#include <tbb/parallel_for.h>

#include <algorithm>
#include <array>

#include "device/embree.h"
#include "device/empty_tree.h"
#include "device/tree_draft.h"
#include "kernel/world/tree_nodes.h"

namespace cistern {
namespace {

using namespace kernel;
using Faces = std::vector<TreeTriangle>;

constexpr uint kWidth = DraftNode::kWidth;
constexpr uint kLeafSize = DraftNode::kLeafSize;

DraftNode* new_draft(RTCThreadLocalAllocator allocator) {
  return new (rtcThreadLocalAlloc(allocator, sizeof(DraftNode), alignof(DraftNode))) DraftNode();
}

template <typename Bounds>
Box box_of(const Bounds& bounds) {
  return {{bounds.lower_x, bounds.lower_y, bounds.lower_z}, {bounds.upper_x, bounds.upper_y, bounds.upper_z}};
}

RTCBounds bounds_of(const Box& box) {
  return {box.low.x, box.low.y, box.low.z, 0, box.high.x, box.high.y, box.high.z, 0};
}

void split_face(const RTCBuildPrimitive* part, uint axis, float plane, RTCBounds* below, RTCBounds* above,
                void* faces) {
  const TreeTriangle& face = (*static_cast<const Faces*>(faces))[part->primID];
  const std::array corners = {face.a, face.b, face.c};
  const auto height = [&](float3 point) { return std::array{point.x, point.y, point.z}[axis] - plane; };
  std::array<Box, 2> sides;
  sides.fill(empty_box());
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
  const auto clipped = [&](const Box& side) {
    const auto low = min(max(side.low, whole.low), whole.high);
    return bounds_of({low, max(min(side.high, whole.high), low)});
  };
  *below = clipped(sides[0]);
  *above = clipped(sides[1]);
  // Embree aborts unless each part lies on its own side, which a nearly flat face with its margins would not.
  const auto lower = std::array{&RTCBounds::lower_x, &RTCBounds::lower_y, &RTCBounds::lower_z}[axis];
  const auto upper = std::array{&RTCBounds::upper_x, &RTCBounds::upper_y, &RTCBounds::upper_z}[axis];
  const RTCBounds ends = bounds_of(whole);
  below->*lower = ends.*lower;
  below->*upper = above->*lower = std::clamp(plane, ends.*lower, ends.*upper);
  above->*upper = ends.*upper;
}

void set_callbacks(RTCBuildArguments& arguments) {
  arguments.splitPrimitive = split_face;
  arguments.createNode = [](RTCThreadLocalAllocator allocator, uint, void*) -> void* { return new_draft(allocator); };
  arguments.setNodeBounds = [](void* node, const RTCBounds** bounds, uint count, void*) {
    for (uint i = 0; i < count; ++i) static_cast<DraftNode*>(node)->boxes[i] = box_of(*bounds[i]);
  };
  arguments.setNodeChildren = [](void* node, void** children, uint count, void*) {
    for (uint i = 0; i < count; ++i)
      static_cast<DraftNode*>(node)->adopt(i, *static_cast<const DraftNode*>(children[i]));
  };
  arguments.createLeaf = [](RTCThreadLocalAllocator allocator, const RTCBuildPrimitive* parts, size_t count,
                            void*) -> void* {
    DraftNode* leaf = new_draft(allocator);
    leaf->triangles = uint(count);
    for (size_t i = 0; i < count; ++i) leaf->faces[i] = parts[i].primID;
    std::sort(leaf->faces.begin(), leaf->faces.begin() + std::min(leaf->triangles, kLeafSize));
    return leaf;
  };
}

/// Writes a subtree depth first, from the given node and triangle on.
void lay_out(const DraftNode& draft, const Faces& faces, Tree& tree, uint node, uint triangle) {
  if (draft.nodes == 0) {
    for (uint i = 0; i < draft.triangles; ++i) {
      tree.triangles[triangle + i] = faces[draft.faces[i]];
      tree.triangles[triangle + i].flags &= ~kLastInLeaf;
    }
    tree.triangles[triangle + draft.triangles - 1].flags |= kLastInLeaf;
    return;
  }
  std::array<Branch, kWidth> branches = {};
  branches.fill({empty_box(), kNone});
  std::array<uint, kWidth + 1> nodes = {node + 1};
  std::array<uint, kWidth + 1> triangles = {triangle};
  uint count = 0;
  for (; count < kWidth && draft.children[count] != nullptr; ++count) {
    const DraftNode& child = *draft.children[count];
    branches[count] = {draft.boxes[count], child.nodes > 0 ? nodes[count] : triangles[count] | kLeaf};
    nodes[count + 1] = nodes[count] + child.nodes;
    triangles[count + 1] = triangles[count] + child.triangles;
  }
  tree.nodes[node] = node_of(branches[0], branches[1], branches[2], branches[3]);

  const auto lay_out_child = [&](uint i) { lay_out(*draft.children[i], faces, tree, nodes[i], triangles[i]); };
  if (draft.nodes > 4096) return tbb::parallel_for(0U, count, lay_out_child);
  for (uint i = 0; i < count; ++i) lay_out_child(i);
}

}  // namespace

Tree build_tree(const Faces& faces, bool splits) {
  if (faces.empty()) return empty_tree();
  const size_t capacity = faces.size() * 3 / 2 + 1024;  // what is spare goes to splits
  const auto parts = std::make_unique_for_overwrite<RTCBuildPrimitive[]>(capacity);
  tbb::parallel_for(0U, uint(faces.size()), [&](uint i) {
    const auto [low, high] = box_around(faces[i]);
    parts[i] = {low.x, low.y, low.z, 0, high.x, high.y, high.z, i};
  });

  const auto device = open_embree();
  const EmbreeHandle<RTCBVHTy> drafts(rtcNewBVH(device.get()), rtcReleaseBVH);
  RTCBuildArguments arguments = rtcDefaultBuildArguments();
  arguments.buildQuality = splits ? RTC_BUILD_QUALITY_HIGH : RTC_BUILD_QUALITY_MEDIUM;
  arguments.maxBranchingFactor = kWidth;
  arguments.maxDepth = kTreeDepth;
  arguments.maxLeafSize = kLeafSize;
  arguments.intersectionCost = 2;  // fewer lanes of a warp meet triangles than nodes
  arguments.bvh = drafts.get();
  arguments.primitives = parts.get();
  arguments.primitiveCount = faces.size();
  arguments.primitiveArrayCapacity = capacity;
  arguments.userPtr = const_cast<Faces*>(&faces);
  set_callbacks(arguments);
  const auto* root = static_cast<const DraftNode*>(rtcBuildBVH(&arguments));
  check_embree(device.get());
  // Traversal starts at a node, even where one leaf holds everything.
  const DraftNode top = {{{{float3(-1e15F), float3(1e15F)}}}, {root}, {}, 1, root->triangles, 1};
  std::deque<DraftNode> crown;
  if (splits && root->nodes > 0) {
    if (const DraftNode& better = with_better_crown(*root, crown); better.height <= kTreeDepth) root = &better;
  }
  if (root->nodes == 0) root = &top;

  Tree tree = {std::vector<TreeNode>(root->nodes), Faces(root->triangles)};
  lay_out(*root, faces, tree, 0, 0);
  return tree;
}

}  // namespace cistern
