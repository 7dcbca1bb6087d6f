#include "render/moving_tree.h"

#include <algorithm>
#include <numeric>
#include <utility>

namespace cistern {

using kernel::uint;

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

}  // namespace cistern
