#include <algorithm>

#include "render/moving_tree.h"

namespace cistern {
namespace {

using kernel::kLeaf;
using kernel::uint;

class FaceTree final : public MovingTree {
 public:
  FaceTree(Device& device, Arena& arena, const std::vector<kernel::TreeTriangle>& faces, const Tracer& tracer)
      : MovingTree(device, arena, faces.size()),
        count_(uint(faces.size())),
        first_node_(tracer.first_spare_node),
        first_face_(tracer.first_spare_triangle),
        has_still_tree_(tracer.first_spare_node > 0) {
    arena.request(boxes_, count_);
    build(faces);
  }

 private:
  uint root(uint copy) const { return first_node_ + copy * count_; }
  uint first_face(uint copy) const { return first_face_ + copy * count_; }

  void build(const std::vector<kernel::TreeTriangle>& faces) {
    tree_ = build_tree(faces, false);
    std::vector<uint> heights(tree_.nodes.size());
    for (size_t i = heights.size(); i-- > 0;) {
      const kernel::TreeNode& node = tree_.nodes[i];
      for (const uint link : {node.a.link, node.b.link, node.c.link, node.d.link}) {
        if ((link & kLeaf) == 0) heights[i] = std::max(heights[i], heights[link] + 1);
      }
    }
    set_heights(std::move(heights));
  }

  void rebuild(const kernel::World& world, uint copy) override {
    build(device_.download_all<kernel::TreeTriangle>(world.tree_triangles.data + first_face(copy), count_));
  }

  void upload(kernel::World& world, uint copy) override {
    auto nodes = tree_.nodes;
    for (kernel::TreeNode& node : nodes) {
      for (uint* link : {&node.a.link, &node.b.link, &node.c.link, &node.d.link}) {
        if (*link != kernel::kNone) *link += (*link & kLeaf) != 0 ? first_face(copy) : root(copy);
      }
    }
    device_.upload_all(writable(world.tree).data + root(copy), nodes);
    device_.upload_all(writable(world.tree_triangles).data + first_face(copy), tree_.triangles);
    (has_still_tree_ ? world.tree_roots.y : world.tree_roots.x) = root(copy);
  }

  void refit(const kernel::World& world, uint copy) override {
    device_.launch(kernel::PlaceFacesPass{world, writable(world.tree_triangles), first_face(copy), 0}, count_);
    climb(root(copy), [&](const kernel::Level& level, uint jobs) {
      device_.launch(kernel::RefitTreePass{level, world.tree_triangles, writable(world.tree), boxes_}, jobs);
    });
  }

  uint count_;
  uint first_node_;
  uint first_face_;
  bool has_still_tree_;
  Tree tree_;
  Buffer<kernel::Box> boxes_;
};

}  // namespace

std::unique_ptr<MovingTree> make_face_tree(Device& device, Arena& arena, const std::vector<kernel::TreeTriangle>& faces,
                                           const Tracer& tracer) {
  return std::make_unique<FaceTree>(device, arena, faces, tracer);
}

}  // namespace cistern
