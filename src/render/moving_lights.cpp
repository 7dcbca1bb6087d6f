#include <algorithm>

#include "render/moving_tree.h"
#include "scene/light_tree.h"

namespace cistern {
namespace {

using kernel::kLeaf;
using kernel::uint;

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

std::unique_ptr<MovingTree> make_light_tree(Device& device, Arena& arena,
                                            const std::vector<kernel::LightCluster>& light_tree, uint root) {
  return std::make_unique<LightTree>(device, arena, light_tree, root);
}

}  // namespace cistern
