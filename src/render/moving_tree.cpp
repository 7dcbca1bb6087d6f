#include "render/moving_tree.h"

#include <algorithm>
#include <numeric>
#include <utility>

#include "scene/light_tree.h"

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

class LightTree final : public MovingTree {
 public:
  LightTree(Device& device, Arena& arena, const std::vector<kernel::LightCluster>& all, uint root)
      : MovingTree(device, arena, all.size() - root), root_(root) {
    arena.request(bounds_, all.size() - root);
    adopt({all.begin() + root, all.end()});
  }

 private:
  void adopt(std::vector<kernel::LightCluster> clusters) {
    clusters_ = std::move(clusters);
    std::vector<uint> heights(clusters_.size());
    for (size_t i = heights.size(); i-- > 0;) {
      const uint link = clusters_[i].link;
      if ((link & kLeaf) == 0) heights[i] = std::max(heights[link - root_], heights[link + 1 - root_]) + 1;
    }
    set_heights(std::move(heights));
  }

  void rebuild(const kernel::World& /*world*/, uint /*copy*/) override {
    const auto bounds = device_.download_all<kernel::LightBound>(bounds_.data, bounds_.count);
    std::vector<LightLeaf> leaves;
    for (size_t i = 0; i < bounds.size(); ++i) {
      if ((clusters_[i].link & kLeaf) != 0) leaves.push_back({bounds[i], clusters_[i].link & ~kLeaf});
    }
    std::ranges::sort(leaves, {}, &LightLeaf::index);  // so that the old tree has no say in the new one
    adopt(rooted_at(root_, build_light_tree(std::move(leaves))));
  }

  void upload(kernel::World& world, uint /*copy*/) override {
    device_.upload_all(writable(world.light_tree).data + root_, clusters_);
  }

  void refit(const kernel::World& world, uint /*copy*/) override {
    climb(root_, [&](const kernel::Level& level, uint jobs) {
      device_.launch(kernel::RefitLightsPass{world, level, writable(world.lights), writable(world.light_tree), bounds_},
                     jobs);
    });
  }

  uint root_;
  std::vector<kernel::LightCluster> clusters_;
  Buffer<kernel::LightBound> bounds_;
};

}  // namespace

MovingTree::MovingTree(Device& device, Arena& arena, size_t most_nodes) : device_(device) {
  arena.request(order_, most_nodes);
  arena.request(costs_, most_nodes);
}

void MovingTree::set_heights(std::vector<uint> heights) {
  heights_ = std::move(heights);
  level_starts_.clear();
  has_links_ = {};
  least_cost_ = HUGE_VAL;
  updates_ = 0;
}

void MovingTree::climb(uint root, const std::function<void(const kernel::Level&, uint)>& launch) const {
  for (size_t i = 0; i + 1 < level_starts_.size(); ++i)
    launch({order_, costs_, level_starts_[i], root}, level_starts_[i + 1] - level_starts_[i]);
}

void MovingTree::fit(kernel::World& world, uint copy) {
  if (level_starts_.empty()) {
    level_starts_.resize(heights_[0] + 2);
    for (const uint height : heights_) level_starts_[height + 1] += 1;
    std::partial_sum(level_starts_.begin(), level_starts_.end(), level_starts_.begin());
    std::vector<uint> order(heights_.size());
    auto next = level_starts_;
    for (uint node = 0; node < order.size(); ++node) order[next[heights_[node]]++] = node;
    device_.upload_all(order_.data, order);
  }
  if (!std::exchange(has_links_[copy], true)) upload(world, copy);
  refit(world, copy);
}

double MovingTree::cost() const {
  const auto costs = device_.download_all<float>(costs_.data, heights_.size());
  return std::accumulate(costs.begin(), costs.end(), 0.0);
}

void MovingTree::update(kernel::World& world, uint copy) {
  constexpr uint kUpdatesPerCheck = 4;
  constexpr double kMostDecay = 1.4;
  fit(world, copy);
  if (updates_++ % kUpdatesPerCheck != 0) return;
  const double now = cost();
  least_cost_ = std::min(least_cost_, now);
  if (now > kMostDecay * least_cost_) renew(world, copy);
}

void MovingTree::renew(kernel::World& world, uint copy) {
  rebuild(world, copy);
  update(world, copy);
}

std::unique_ptr<MovingTree> make_face_tree(Device& device, Arena& arena, const std::vector<kernel::TreeTriangle>& faces,
                                           const Tracer& tracer) {
  return std::make_unique<FaceTree>(device, arena, faces, tracer);
}

std::unique_ptr<MovingTree> make_light_tree(Device& device, Arena& arena,
                                            const std::vector<kernel::LightCluster>& light_tree, uint root) {
  return std::make_unique<LightTree>(device, arena, light_tree, root);
}

}  // namespace cistern
