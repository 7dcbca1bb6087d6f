// `build_tree` for the browser, which has no Embree: the surface area heuristic over bins, with no spatial splits.

#include <algorithm>
#include <array>
#include <span>
#include <tuple>

#include "device/empty_tree.h"
#include "device/tree_builder.h"
#include "kernel/world/tree_nodes.h"

namespace cistern {
namespace {

using namespace kernel;

constexpr size_t kBins = 16;
constexpr size_t kLeafSize = 2;

struct Item {
  Box box;
  uint face;

  float middle(size_t axis) const {
    return std::array{box.low.x + box.high.x, box.low.y + box.high.y, box.low.z + box.high.z}[axis];
  }
};

using Items = std::span<Item>;

struct Tally {
  Box box = empty_box();
  size_t count = 0;

  void add(const Tally& other) { *this = {box_around(box, other.box), count + other.count}; }
  double cost() const {
    const auto side = box.high - box.low;
    return count == 0 ? 0
                      : double(count) * (double{side.x} * side.y + double{side.y} * side.z + double{side.z} * side.x);
  }
};

struct Part {
  Items items;
  Tally tally;
};

Part part_of(Items items) {
  Part part = {items, {}};
  for (const Item& item : items) part.tally.add({item.box, 1});
  return part;
}

/// Orders the items into two sides, and returns how many are on the first. Neither is empty.
size_t split(Items items) {
  double least = HUGE_VAL;
  size_t best_axis = 0;
  float best_plane = 0;
  for (size_t axis = 0; axis < 3; ++axis) {
    const auto [lowest, highest] = std::ranges::minmax(items, {}, [&](const Item& item) { return item.middle(axis); });
    const float low = lowest.middle(axis);
    const float width = (highest.middle(axis) - low) / kBins;
    if (!(width > 0)) continue;
    std::array<Tally, kBins> bins;
    for (const Item& item : items)
      bins[std::min(size_t((item.middle(axis) - low) / width), kBins - 1)].add({item.box, 1});
    auto from_here_on = bins;
    for (size_t bin = kBins - 1; bin-- > 0;) from_here_on[bin].add(from_here_on[bin + 1]);
    Tally before;
    for (size_t bin = 1; bin < kBins; ++bin) {
      before.add(bins[bin - 1]);
      const double cost = before.cost() + from_here_on[bin].cost();
      if (cost < least) std::tie(least, best_axis, best_plane) = std::tuple(cost, axis, low + float(bin) * width);
    }
  }
  const auto is_before = [&](const Item& item) { return item.middle(best_axis) < best_plane; };
  const auto first = size_t(std::ranges::partition(items, is_before).begin() - items.begin());
  return first == 0 || first == items.size() ? items.size() / 2 : first;
}

uint add_leaf(Items items, const std::vector<TreeTriangle>& faces, Tree& tree) {
  const auto first = uint(tree.triangles.size());
  for (const Item& item : items) tree.triangles.emplace_back(faces[item.face]).flags &= ~kLastInLeaf;
  tree.triangles.back().flags |= kLastInLeaf;
  return first | kLeaf;
}

/// The dearest part is split until there are four. At the deepest level, leaves take whatever is left.
uint add_node(const Part& whole, uint depth, const std::vector<TreeTriangle>& faces, Tree& tree) {
  std::array<Part, 4> parts = {whole};
  for (size_t count = 1; count < parts.size(); ++count) {
    Part& dearest = *std::ranges::max_element(
        parts, {}, [](const Part& part) { return part.items.size() > kLeafSize ? part.tally.cost() : -1; });
    const Items items = dearest.items;
    if (items.size() <= kLeafSize) break;
    const size_t first = split(items);
    dearest = part_of(items.first(first));
    parts[count] = part_of(items.subspan(first));
  }

  const auto node = uint(tree.nodes.size());
  tree.nodes.emplace_back();
  std::array<Branch, 4> branches = {};
  for (size_t i = 0; i < parts.size(); ++i) {
    const Items items = parts[i].items;
    const bool is_leaf = items.size() <= kLeafSize || depth + 1 == kTreeDepth;
    branches[i] = {parts[i].tally.box, items.empty() ? kNone
                                       : is_leaf     ? add_leaf(items, faces, tree)
                                                     : add_node(parts[i], depth + 1, faces, tree)};
  }
  tree.nodes[node] = node_of(branches[0], branches[1], branches[2], branches[3]);
  return node;
}

}  // namespace

Tree build_tree(const std::vector<TreeTriangle>& faces, bool /*splits*/) {
  if (faces.empty()) return empty_tree();
  std::vector<Item> items;
  items.reserve(faces.size());
  for (const TreeTriangle& face : faces) items.push_back({box_around(face), uint(items.size())});
  Tree tree;
  tree.triangles.reserve(faces.size());
  add_node(part_of(items), 0, faces, tree);
  return tree;
}

}  // namespace cistern
