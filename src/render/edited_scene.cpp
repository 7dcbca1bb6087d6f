#include "render/edited_scene.h"

#include <algorithm>
#include <ranges>
#include <utility>

#include "io/check_parts.h"

namespace cistern {
namespace {

using kernel::uint;

Scene completed(Scene scene) {
  check_scene(scene);
  if (scene.animation) scene.animation->pose_at = io::checked_poses(scene);
  io::supply_tangents(scene);
  return scene;
}

/// Drops those of a pose's values whose places in the animation's list are marked.
template <typename T>
void drop(std::vector<T>& values, const std::vector<bool>& marks) {
  std::vector<T> kept;
  for (size_t i = 0; i < values.size(); ++i) {
    if (!marks[i]) kept.push_back(std::move(values[i]));
  }
  values = std::move(kept);
}

}  // namespace

EditedScene::EditedScene(Scene scene)
    : scene_(completed(std::move(scene))),
      changeable_(animated_parts(scene_)),
      instances_{"instance", changeable_.instances, {}, edited_.instances},
      lights_{"light", changeable_.lights, {}, edited_.lights},
      materials_{"material", changeable_.materials, {}, edited_.materials},
      cameras_{"camera", animated(scene_, &Animation::cameras, scene_.cameras.size()), {}, edited_.cameras} {
  for (Ledger* ledger : {&instances_, &lights_, &materials_, &cameras_})
    ledger->is_edited.resize(ledger->is_animated.size());
  if (const auto& animation = scene_.animation) {
    animated_ = {animation->instances, animation->lights, animation->materials, animation->cameras};
    pose_at_ = animation->pose_at;
  }
}

const Scene& EditedScene::scene() {
  if (needs_pruning_) prune_animation();
  return scene_;
}

void EditedScene::prune_animation() {
  Animation& animation = *scene_.animation;
  const auto prune = [](std::vector<uint>& list, const std::vector<uint>& whole, const Ledger& ledger) {
    std::vector<bool> marks(whole.size());
    for (size_t i = 0; i < whole.size(); ++i) marks[i] = ledger.is_edited[whole[i]];
    drop(list = whole, marks);
    return marks;
  };
  const std::array marks = {prune(animation.instances, animated_.instances, instances_),
                            prune(animation.lights, animated_.lights, lights_),
                            prune(animation.materials, animated_.materials, materials_),
                            prune(animation.cameras, animated_.cameras, cameras_)};
  std::erase_if(animation.emitters, [&](uint index) { return materials_.is_edited[index]; });
  animation.pose_at = [marks, whole = pose_at_](double seconds) {
    Pose pose = whole(seconds);
    drop(pose.instances, marks[0]);
    drop(pose.lights, marks[1]);
    drop(pose.materials, marks[2]);
    drop(pose.cameras, marks[3]);
    return pose;
  };
  needs_pruning_ = false;
}

/// What moves is slower to trace, so at first only the edited instances do. Each time that proves too few, sixteen
/// times as many triangles of the smallest others join them, and five times cover the largest scene.
void EditedScene::free_small_instances() {
  std::uint64_t left = std::exchange(spare_triangles_, std::max<std::uint64_t>(16 * spare_triangles_, 1 << 16));
  const auto size_of = [&](uint index) { return scene_.meshes[scene_.instances[index].mesh].triangles.size(); };
  auto order = std::ranges::to<std::vector>(std::views::iota(0U, uint(scene_.instances.size())));
  std::ranges::stable_sort(order, {}, size_of);
  for (const uint index : order) {
    if (size_of(index) > left) break;
    left -= size_of(index);
    changeable_.instances[index] = true;
  }
}

const Changeable& EditedScene::prepare() {
  if (std::exchange(has_freed_instances_, false)) free_small_instances();
  io::supply_tangents(scene_);
  return changeable_;
}

}  // namespace cistern
