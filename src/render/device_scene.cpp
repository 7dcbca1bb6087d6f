#include "render/device_scene.h"

#include <algorithm>
#include <span>
#include <utility>

namespace cistern {
namespace {

std::vector<std::uint32_t> marked(const std::vector<bool>& marks) {
  std::vector<std::uint32_t> indices;
  for (std::uint32_t index = 0; index < marks.size(); ++index) {
    if (marks[index]) indices.push_back(index);
  }
  return indices;
}

}  // namespace

DeviceScene::DeviceScene(Device& device, const Scene& scene, const Changeable& changeable,
                         const std::optional<Handover>& before)
    : device_(device) {
  CompiledScene compiled = compile(scene, changeable);
  shift_ = compiled.shift;
  tier_ = compiled.tier;
  has_large_lights_ = compiled.has_large_lights;
  recorder_.emplace(scene, compiled);
  if (scene.animation) animator_.emplace(scene, compiled, *recorder_);
  const Rig rig = animator_ ? animator_->rig(scene, compiled) : Rig();
  if (before) {
    cameras_.emplace(before->cameras).rebase(shift_);
  } else {
    cameras_.emplace(scene, compiled, [&](const auto& visit) { animator_->sweep(compiled, rig, visit); });
  }

  upload(compiled);
  tracer_ = device.make_tracer(std::move(compiled.faces), 2 * compiled.moving_faces.size(), world_);
  specialise(kernel::Tier::kBasic);
  Edits all;
  recorder_->record(scene, {marked(changeable.instances), marked(changeable.lights), marked(changeable.materials), {}},
                    all);
  if (all != Edits() || !compiled.moving_faces.empty()) moving_.emplace(device, world_, compiled, tracer_, rig, all);
  device.scene_is_complete();
  if (before) {
    for (const auto& [index, transform] : before->instances) recorder_->add(index, transform, moving_->overrides());
  }
  start_at(before ? before->seconds : 0);
  version_ = 0;
}

void DeviceScene::upload(const CompiledScene& compiled) {
  compiled.world([&](const auto& array) {
    array_bytes_ += Arena::aligned(std::span(array).size_bytes());
    return array.data();
  });
  require_memory(device_, array_bytes_, "the scene");
  arrays_ = device_.allocate(array_bytes_);

  auto* next = static_cast<std::byte*>(arrays_.get());
  world_ = compiled.world([&]<typename T>(const std::vector<T>& array) {
    device_.upload_all(next, array);
    return reinterpret_cast<const T*>(std::exchange(next, next + Arena::aligned(std::span(array).size_bytes())));
  });
}

void DeviceScene::specialise(kernel::Tier least) {
  const kernel::Tier tier = std::max(least, tier_);
  if (running_ != tier) device_.specialise(tier);
  running_ = tier;
}

void DeviceScene::note_tiers(const Edits& edits) {
  for (const auto& material : edits.materials) tier_ = std::max(tier_, tier_of(material.record));
}

void DeviceScene::expect(double seconds) {
  if (!animator_) return;
  expected_ = {};
  expected_seconds_ = seconds;
  expected_ = std::async(std::launch::async, &Animator::at, &*animator_, seconds);
}

Edits DeviceScene::pose(double seconds) {
  if (!animator_) return {};
  if (std::exchange(seconds_, seconds) != seconds) ++moves_;
  if (seconds != expected_seconds_) expected_ = {};
  Moment moment = expected_.valid() ? expected_.get() : animator_->at(seconds);
  for (auto& [index, camera] : moment.cameras) cameras_->pose(index, std::move(camera));
  note_tiers(moment.edits);
  return std::move(moment.edits);
}

void DeviceScene::start_at(double seconds) {
  Edits edits = pose(seconds);
  if (!moving_ || !moving_->start(std::move(edits))) return;
  ++moves_;
  version_ += 2;
}

void DeviceScene::move_to(double seconds) {
  Edits edits = pose(seconds);
  if (moving_ && moving_->move(std::move(edits))) ++version_;
}

void DeviceScene::edit_world(const Scene& scene, const Parts& parts) {
  ++moves_;
  if (!moving_) return;
  recorder_->record(scene, parts, moving_->overrides());
  note_tiers(moving_->overrides());
}

void DeviceScene::edit_cameras(const Scene& scene, const Parts& parts) {
  ++moves_;
  for (const std::uint32_t index : parts.cameras) cameras_->pin(index, scene.cameras[index]);
}

bool DeviceScene::is_outgrown_by(const Scene& scene, const Parts& parts) const {
  return std::ranges::any_of(parts.instances, [&](std::uint32_t index) {
    return recorder_->is_outgrown_by(index, scene.instances[index].transform);
  });
}

Handover DeviceScene::hand_over(const Scene& scene, const Parts& parts) const {
  Handover handover = {*cameras_, seconds_, {}};
  const auto records = device_.download_all<kernel::Instance>(world().instances.data, scene.instances.size());
  for (const std::uint32_t index : parts.instances)
    handover.instances.emplace_back(index, recorder_->transform_of(index, records[index]));
  return handover;
}

}  // namespace cistern
