#include <gtest/gtest.h>

#include <set>

#include "device/tree_draft.h"

namespace cistern::test {
namespace {

using kernel::Box;
using kernel::float3;
using kernel::uint;

/// A full tree over 256 cubes in a row, which takes them in steps of `stride`.
class Row {
 public:
  explicit Row(uint stride) : stride_(stride) {}

  const DraftNode& grow(uint levels, Box& box) {
    DraftNode& node = nodes_.emplace_back();
    if (levels == 0) {
      node.triangles = 1;
      node.faces[0] = leaves_++ * stride_ % 256;
      box = cube(node.faces[0]);
      return node;
    }
    box = kernel::empty_box();
    for (size_t i = 0; i < DraftNode::kWidth; ++i) {
      node.adopt(i, grow(levels - 1, node.boxes[i]));
      box = box_around(box, node.boxes[i]);
    }
    return node;
  }

  static Box cube(uint place) { return {float3(float(place), 0, 0), float3(float(place) + 1, 1, 1)}; }

 private:
  uint stride_;
  uint leaves_ = 0;
  std::deque<DraftNode> nodes_;
};

/// The summed length of the boxes below a node, each of which must hold all that is below it.
double survey(const DraftNode& node, const Box& box, std::multiset<uint>& leaves) {
  const auto expect_inside = [&](const Box& part) {
    EXPECT_TRUE(box.low.x <= part.low.x && part.high.x <= box.high.x);
  };
  if (node.nodes == 0) {
    expect_inside(Row::cube(node.faces[0]));
    leaves.insert(node.faces[0]);
    return 0;
  }
  double length = box.high.x - box.low.x;
  for (size_t i = 0; i < DraftNode::kWidth && node.children[i] != nullptr; ++i) {
    expect_inside(node.boxes[i]);
    length += survey(*node.children[i], node.boxes[i], leaves);
  }
  return length;
}

TEST(Crown, UntanglesAShuffledTreeAndKeepsEveryLeaf) {
  Row row(101);
  Box box = {};
  const DraftNode& shuffled = row.grow(4, box);
  std::deque<DraftNode> storage;
  const DraftNode& better = with_better_crown(shuffled, storage);
  std::multiset<uint> before;
  std::multiset<uint> after;
  EXPECT_LT(survey(better, box, after), survey(shuffled, box, before) / 5);
  EXPECT_EQ(after, before);
  EXPECT_EQ(better.triangles, 256);
  EXPECT_EQ(better.nodes, storage.size());
}

TEST(Crown, LeavesAGoodTreeAlone) {
  Row row(1);
  Box box = {};
  const DraftNode& sorted = row.grow(4, box);
  std::deque<DraftNode> storage;
  EXPECT_EQ(&with_better_crown(sorted, storage), &sorted);
}

}  // namespace
}  // namespace cistern::test
