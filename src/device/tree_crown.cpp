#include <numeric>
#include <queue>
#include <utility>
#include <vector>

#include "device/tree_draft.h"

namespace cistern {
namespace {

using kernel::Box;
using kernel::kNone;
using kernel::uint;

/// In proportion to the chance that a ray meets it.
double area(const Box& box) {
  const auto [x, y, z] = box.high - box.low;
  return double{x} * y + double{y} * z + double{z} * x;
}

/// The largest nodes of a tree, as a binary one.
class Crown {
 public:
  Crown(const DraftNode& root, size_t size) {
    forks_.push_back({kernel::empty_box(), &root});
    std::priority_queue<std::pair<double, uint>> closed;
    for (closed.emplace(0, 0); !closed.empty() && forks_.size() < size;) {
      const uint largest = closed.top().second;
      closed.pop();
      const auto first = uint(forks_.size());
      open(largest);
      for (uint i = first; i < forks_.size(); ++i) {
        if (forks_[i].subtree != nullptr && forks_[i].subtree->nodes > 0) closed.emplace(area(forks_[i].box), i);
      }
    }
  }

  /// Takes each node out, largest first, and puts it back where it adds the least area (Bittner et al. 2013).
  void reinsert_all() {
    std::vector<uint> order(forks_.size());
    std::ranges::iota(order, 0U);
    std::ranges::sort(order, std::greater(), [&](uint node) { return area(forks_[node].box); });
    for (const uint node : order) {
      if (node == root_) continue;
      const uint joint = forks_[node].parent;
      replace(joint, forks_[joint].children[forks_[joint].children[0] == node ? 1 : 0]);
      refit(forks_[joint].parent);
      const uint sibling = best_sibling(forks_[node].box);
      replace(sibling, joint);
      join(joint, sibling, node);
    }
  }

  /// The area of the best wide tree that merging its nodes can give (Ylitie et al. 2017).
  double cost() {
    price(root_);
    return forks_[root_].costs[1];
  }

  /// That tree. Call `cost` first.
  const DraftNode& widened(std::deque<DraftNode>& storage) const { return draft_of(root_, storage); }

 private:
  struct Fork {
    Box box;
    const DraftNode* subtree = nullptr;  ///< of a leaf
    uint parent = kNone;
    std::array<uint, 2> children = {};
    std::array<double, DraftNode::kWidth + 1> costs = {};  ///< by how many places of a wide node it may take
  };

  void open(uint node) {
    const DraftNode& draft = *std::exchange(forks_[node].subtree, nullptr);
    auto rest = uint(forks_.size());
    forks_.push_back({draft.boxes[0], draft.children[0]});
    for (size_t i = 1; i < DraftNode::kWidth && draft.children[i] != nullptr; ++i) {
      const auto child = uint(forks_.size());
      forks_.push_back({draft.boxes[i], draft.children[i]});
      const bool is_last = i + 1 == DraftNode::kWidth || draft.children[i + 1] == nullptr;
      if (!is_last) forks_.emplace_back();
      const uint joint = is_last ? node : child + 1;
      join(joint, std::exchange(rest, joint), child);
    }
  }

  void join(uint joint, uint first, uint second) {
    forks_[joint].children = {first, second};
    forks_[first].parent = forks_[second].parent = joint;
    refit(joint);
  }

  void replace(uint old, uint node) {
    const uint parent = forks_[node].parent = forks_[old].parent;
    (parent == kNone ? root_ : forks_[parent].children[forks_[parent].children[0] == old ? 0 : 1]) = node;
  }

  void refit(uint node) {
    for (; node != kNone; node = forks_[node].parent)
      forks_[node].box = box_around(forks_[forks_[node].children[0]].box, forks_[forks_[node].children[1]].box);
  }

  uint best_sibling(const Box& box) const {
    std::pair<double, uint> best = {HUGE_VAL, root_};
    std::priority_queue<std::pair<double, uint>> open;  // by the area that its ancestors would gain, negated
    for (open.emplace(0, root_); !open.empty() && area(box) - open.top().first < best.first;) {
      const auto [negated, node] = open.top();
      open.pop();
      const double cost = area(box_around(forks_[node].box, box)) - negated;
      best = std::min(best, {cost, node});
      if (forks_[node].subtree != nullptr) continue;
      for (const uint child : forks_[node].children) open.emplace(area(forks_[node].box) - cost, child);
    }
    return best.second;
  }

  /// The cost of its two children in this many places, and how many of those the first takes.
  std::pair<double, uint> division(const Fork& fork, uint places) const {
    std::pair<double, uint> best = {HUGE_VAL, 1};
    for (uint i = 1; i < places; ++i)
      best = std::min(best, {forks_[fork.children[0]].costs[i] + forks_[fork.children[1]].costs[places - i], i});
    return best;
  }

  void price(uint node) {
    Fork& fork = forks_[node];
    if (fork.subtree != nullptr) return;
    for (const uint child : fork.children) price(child);
    fork.costs[1] = area(fork.box) + division(fork, DraftNode::kWidth).first;
    for (uint places = 2; places <= DraftNode::kWidth; ++places)
      fork.costs[places] = std::min(fork.costs[1], division(fork, places).first);
  }

  void gather(const Fork& fork, uint places, std::vector<uint>& members) const {
    const uint first = division(fork, places).second;
    for (const auto& [child, share] : {std::pair(fork.children[0], first), {fork.children[1], places - first}}) {
      if (forks_[child].costs[share] < forks_[child].costs[1]) {
        gather(forks_[child], share, members);
      } else {
        members.push_back(child);
      }
    }
  }

  const DraftNode& draft_of(uint node, std::deque<DraftNode>& storage) const {
    if (forks_[node].subtree != nullptr) return *forks_[node].subtree;
    std::vector<uint> members;
    gather(forks_[node], DraftNode::kWidth, members);
    DraftNode& draft = storage.emplace_back();
    for (size_t i = 0; i < members.size(); ++i) {
      draft.boxes[i] = forks_[members[i]].box;
      draft.adopt(i, draft_of(members[i], storage));
    }
    return draft;
  }

  std::vector<Fork> forks_;
  uint root_ = 0;
};

}  // namespace

const DraftNode& with_better_crown(const DraftNode& root, std::deque<DraftNode>& storage) {
  constexpr size_t kForks = 8192;
  constexpr int kRounds = 3;
  constexpr double kWorthwhile = 0.95;  // area predicts the work of real rays no better than this
  Crown crown(root, kForks);
  const double before = crown.cost();
  for (int round = 0; round < kRounds; ++round) crown.reinsert_all();
  // NOLINTNEXTLINE(bugprone-return-const-ref-from-parameter): the result points into the old tree either way
  return crown.cost() < kWorthwhile * before ? crown.widened(storage) : root;
}

}  // namespace cistern
