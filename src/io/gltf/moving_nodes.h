#pragma once

#include <memory>
#include <vector>

#include "io/gltf/hierarchy.h"
#include "io/gltf/reach.h"
#include "io/gltf/timeline.h"

namespace cistern::io::gltf {

/// The hierarchy at any moment. Only animated nodes, and those below them, cost time.
class MovingNodes {
 public:
  MovingNodes(const tinygltf::Model& model, const Hierarchy& hierarchy, const Timeline& timeline);

  void set_time(double time);

  [[nodiscard]] const std::vector<glm::dmat4>& world() const { return world_; }
  [[nodiscard]] bool visible(int node) const { return states_[node].visible; }

  /// Whether a node's place in the world ever changes, and whether its visibility does.
  [[nodiscard]] bool moves(int node) const { return states_[node].moves; }
  [[nodiscard]] bool blinks(int node) const { return states_[node].blinks; }
  [[nodiscard]] const Reach& reach(int node) const { return reaches_[node]; }

 private:
  struct State {
    bool moves = false;
    bool blinks = false;
    bool visible = true;
  };

  struct Mover {
    int node;
    int parent;
    std::shared_ptr<const Track> translation = nullptr;
    std::shared_ptr<const Track> rotation = nullptr;
    std::shared_ptr<const Track> scale = nullptr;
    std::shared_ptr<const Track> visibility = nullptr;
    glm::dmat4 local = glm::dmat4(1);
    Trs<double> trs = {};
  };

  void add_subtree(const tinygltf::Model& model, const Timeline& timeline, int index, int parent);

  std::vector<Mover> movers_;  ///< parents first
  std::vector<glm::dmat4> world_;
  std::vector<State> states_;
  std::vector<Reach> reaches_;
};

}  // namespace cistern::io::gltf
