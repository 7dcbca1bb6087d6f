#include "render/moving_world.h"

#include <algorithm>
#include <span>

namespace cistern {

using kernel::uint;

MovingWorld::MovingWorld(Device& device, const kernel::World& first, const CompiledScene& compiled,
                         const Tracer& tracer, const Rig& rig, const Edits& edits)
    : device_(device), arena_(device), worlds_{first, first} {
  const bool lights_move = compiled.moving_light_root != kernel::kNone;
  const auto for_each_changing = [&](const auto& visit) {
    kernel::World& world = worlds_[1];
    if (!edits.instances.empty()) visit(world.instances, compiled.instances);
    if (!rig.corners.empty()) visit(world.corners, compiled.corners);
    if (!edits.materials.empty()) visit(world.materials, compiled.materials);
    if (!edits.extras.empty()) visit(world.extras, compiled.extras);
    if (!edits.textures.empty()) visit(world.textures, compiled.textures);
    if (lights_move || !edits.lights.empty()) visit(world.lights, compiled.lights);
    if (lights_move) visit(world.light_tree, compiled.light_tree);
  };
  const auto bytes = [](const auto& array) { return std::span(array).size_bytes(); };

  for_each_changing(
      [&](auto& /*span*/, const auto& array) { arena_.request(second_arrays_.emplace_back(), bytes(array)); });
  const size_t staged = std::max({bytes(edits.instances), bytes(edits.materials), bytes(edits.extras),
                                  bytes(edits.textures), bytes(edits.lights)});
  arena_.request(staged_, staged / sizeof(uint));
  arena_.request(rest_, rig.corners.size());
  arena_.request(offsets_, rig.offsets.size());
  arena_.request(influences_, rig.influences.size());
  arena_.request(weights_, rig.weights);
  arena_.request(joints_, rig.joints);
  if (!compiled.moving_faces.empty()) faces_ = make_face_tree(device, arena_, compiled.moving_faces, tracer);
  if (lights_move) lights_ = make_light_tree(device, arena_, compiled.light_tree, compiled.moving_light_root);
  arena_.commit("the animation");

  auto next = second_arrays_.begin();
  for_each_changing([&]<typename T>(kernel::Span<T>& span, const std::vector<T>& array) {
    device.upload_all(next->data, array);
    span = {reinterpret_cast<const T*>(next++->data)};
  });
  device.upload_all(rest_.data, rig.corners);
  device.upload_all(offsets_.data, rig.offsets);
  device.upload_all(influences_.data, rig.influences);
}

template <typename T>
void MovingWorld::apply(const std::vector<Edit<T>>& edits, kernel::Span<T> array) {
  if (edits.empty()) return;
  constexpr uint kWords = sizeof(T) / sizeof(uint);
  device_.upload_all(staged_.data, edits);
  const kernel::EditPass pass = {
      staged_, {reinterpret_cast<uint*>(writable(array).data)}, kWords, sizeof(Edit<T>) / sizeof(uint)};
  device_.launch(pass, uint(edits.size()) * kWords);
}

void MovingWorld::apply_records(const Edits& edits) {
  const kernel::World& world = worlds_[present_];
  apply(edits.instances, world.instances);
  apply(edits.materials, world.materials);
  apply(edits.extras, world.extras);
  apply(edits.textures, world.textures);
  apply(edits.lights, world.lights);
}

void MovingWorld::apply(Edits edits) {
  kernel::World& world = worlds_[present_];
  apply_records(edits);
  apply_records(overrides_);
  has_new_overrides_ = false;
  if (rest_.count > 0) {
    device_.upload_all(weights_.data, edits.weights);
    device_.upload_all(joints_.data, edits.joints);
    device_.launch(kernel::DeformPass{rest_, offsets_, influences_, weights_, joints_, writable(world.corners)},
                   uint(rest_.count));
  }
  if (faces_) faces_->update(world, present_);
  if (lights_) lights_->update(world, present_);
  applied_ = std::move(edits);
}

bool MovingWorld::start(Edits edits) {
  if (!has_moved_ && !has_new_overrides_ && edits == applied_) return false;
  if (faces_) faces_->suspect();
  apply(std::move(edits));
  // Its shape decides which lights are drawn. That of the other tree shows in no image.
  if (lights_) lights_->renew(worlds_[present_], present_);
  has_moved_ = false;
  return true;
}

bool MovingWorld::move(Edits edits) {
  if (!has_new_overrides_ && edits == applied_) return false;
  present_ = 1 - present_;
  apply(std::move(edits));
  has_moved_ = true;
  return true;
}

}  // namespace cistern
