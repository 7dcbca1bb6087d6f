#include "io/gltf/moving_nodes.h"

#include <numbers>

namespace cistern::io::gltf {

MovingNodes::MovingNodes(const tinygltf::Model& model, const Hierarchy& hierarchy, const Timeline& timeline)
    : world_(hierarchy.world), states_(world_.size()), reaches_(world_.size()) {
  if (!timeline.plays) return;
  for (const int root : hierarchy.roots) add_subtree(model, timeline, root, kAbsent);
}

void MovingNodes::add_subtree(const tinygltf::Model& model, const Timeline& timeline, int index, int parent) {
  const tinygltf::Node& node = model.nodes[index];
  Mover mover = {.node = index, .parent = parent, .local = local_matrix(node)};
  for (const Binding& binding : timeline.bindings_of(Owner::kNode, index)) {
    if (binding.path == "translation") mover.translation = binding.track;
    if (binding.path == "rotation") mover.rotation = binding.track;
    if (binding.path == "scale") mover.scale = binding.track;
    if (binding.path == kVisiblePath) mover.visibility = binding.track;
  }
  if (mover.rotation || mover.scale) mover.trs = stored_trs(node);

  Reach local = reach_of(mover.local);
  if (mover.scale) local.stretch = mover.scale->peak();
  if (mover.translation) local.shift = std::numbers::sqrt3 * mover.translation->peak();
  reaches_[index] = parent == kAbsent ? local : reaches_[parent] * local;

  State& state = states_[index];
  if (parent != kAbsent) state = states_[parent];
  state.moves = state.moves || mover.translation || mover.rotation || mover.scale;
  state.blinks = state.blinks || mover.visibility;
  if (state.moves || state.blinks) movers_.push_back(std::move(mover));
  for (const int child : node.children) add_subtree(model, timeline, child, index);
}

void MovingNodes::set_time(double time) {
  for (Mover& mover : movers_) {
    if (mover.rotation) mover.rotation->sample(time, mover.trs.rotation);
    if (mover.scale) mover.scale->sample(time, mover.trs.scale);
    if (mover.rotation || mover.scale) mover.local = mover.trs.matrix();
    if (mover.translation) mover.translation->sample(time, {&mover.local[3].x, 3});
    double visible = 1;
    if (mover.visibility) mover.visibility->sample(time, {&visible, 1});

    const bool is_root = mover.parent == kAbsent;
    world_[mover.node] = is_root ? mover.local : world_[mover.parent] * mover.local;
    states_[mover.node].visible = visible != 0 && (is_root || states_[mover.parent].visible);
  }
}

}  // namespace cistern::io::gltf
