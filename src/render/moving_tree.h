#pragma once

#include <memory>

#include "kernel/pass/refit.h"
#include "render/memory.h"

namespace cistern {

/// A tree over things that move, on a device, with a copy for each of two worlds. It is refitted there, and built
/// again on the host when that has made it too loose.
class MovingTree {
 public:
  MovingTree(const MovingTree&) = delete;
  MovingTree& operator=(const MovingTree&) = delete;
  virtual ~MovingTree() = default;

  /// Fits copy 0 or 1 to a world's records, and enters it there.
  void update(kernel::World& world, kernel::uint copy);
  /// Has the next update see whether it has grown too loose.
  void suspect() { updates_ = 0; }
  /// Makes it what it would be had it never seen another pose. Call it after `update`.
  void renew(kernel::World& world, kernel::uint copy);

 protected:
  MovingTree(Device& device, Arena& arena, size_t most_nodes);

  /// Takes new links: for each node, the number of levels below it.
  void set_heights(std::vector<kernel::uint> heights);
  /// Calls `launch(level, jobs)` from the bottom up.
  void climb(kernel::uint root, const std::function<void(const kernel::Level&, kernel::uint)>& launch) const;

  Device& device_;

 private:
  /// Builds on the host, from the copy that was last fitted.
  virtual void rebuild(const kernel::World& world, kernel::uint copy) = 0;
  virtual void upload(kernel::World& world, kernel::uint copy) = 0;
  virtual void refit(const kernel::World& world, kernel::uint copy) = 0;

  void fit(kernel::World& world, kernel::uint copy);
  double cost() const;

  Buffer<kernel::uint> order_;
  Buffer<float> costs_;
  std::vector<kernel::uint> heights_;
  std::vector<kernel::uint> level_starts_;
  std::array<bool, 2> has_links_ = {};
  double least_cost_ = HUGE_VAL;  ///< since it was built
  kernel::uint updates_ = 0;      ///< likewise
};

/// What `kernel::traverse_tree` walks after what stands still. It lies in the tracer's spare records, which must be
/// twice as many as the faces.
std::unique_ptr<MovingTree> make_face_tree(Device& device, Arena& arena, const std::vector<kernel::TreeTriangle>& faces,
                                           const Tracer& tracer);

/// The clusters of `light_tree` from `root` on.
std::unique_ptr<MovingTree> make_light_tree(Device& device, Arena& arena,
                                            const std::vector<kernel::LightCluster>& light_tree, kernel::uint root);

}  // namespace cistern
