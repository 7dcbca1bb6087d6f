#include "render/device_scene.h"

#include <span>
#include <utility>

namespace cistern {

DeviceScene::DeviceScene(Device& device, const Scene& scene) {
  CompiledScene compiled = compile(scene);
  shift_ = compiled.shift;
  tier_ = compiled.tier;
  has_large_lights_ = compiled.has_large_lights;
  if (scene.animation) animator_.emplace(scene, compiled);
  const Rig rig = animator_ ? animator_->rig(scene, compiled) : Rig();
  cameras_.emplace(scene, compiled, [&](const auto& visit) { animator_->sweep(compiled, rig, visit); });

  upload(device, compiled);
  tracer_ = device.make_tracer(std::move(compiled.faces), 2 * compiled.moving_faces.size(), world_);
  device.specialise(tier_);
  Edits edits = animator_ ? pose(0) : Edits();
  if (edits != Edits()) moving_.emplace(device, world_, compiled, tracer_, rig, edits);
  device.scene_is_complete();
  if (moving_) moving_->start(std::move(edits));
}

void DeviceScene::upload(Device& device, const CompiledScene& compiled) {
  compiled.world([&](const auto& array) {
    array_bytes_ += Arena::aligned(std::span(array).size_bytes());
    return array.data();
  });
  require_memory(device, array_bytes_, "the scene");
  arrays_ = device.allocate(array_bytes_);

  auto* next = static_cast<std::byte*>(arrays_.get());
  world_ = compiled.world([&]<typename T>(const std::vector<T>& array) {
    device.upload_all(next, array);
    return reinterpret_cast<const T*>(std::exchange(next, next + Arena::aligned(std::span(array).size_bytes())));
  });
}

void DeviceScene::expect(double seconds) {
  if (!animator_) return;
  expected_ = {};
  expected_seconds_ = seconds;
  expected_ = std::async(std::launch::async, &Animator::at, &*animator_, seconds);
}

Edits DeviceScene::pose(double seconds) {
  if (std::exchange(seconds_, seconds) != seconds) ++moves_;
  if (seconds != expected_seconds_) expected_ = {};
  Moment moment = expected_.valid() ? expected_.get() : animator_->at(seconds);
  cameras_->pose(std::move(moment.cameras));
  for (const auto& material : moment.edits.materials) tier_ = std::max(tier_, tier_of(material.record));
  return std::move(moment.edits);
}

void DeviceScene::start_at(double seconds) {
  if (!animator_) return;
  ++moves_;
  Edits edits = pose(seconds);
  if (moving_) moving_->start(std::move(edits));
}

bool DeviceScene::move_to(double seconds) {
  if (!animator_) return false;
  Edits edits = pose(seconds);
  return moving_ && moving_->move(std::move(edits));
}

}  // namespace cistern
