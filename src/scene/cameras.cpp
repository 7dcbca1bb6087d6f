#include "scene/cameras.h"

#include <fmt/format.h>

#include "cistern/error.h"
#include "scene/convert.h"

namespace cistern {
namespace {

using kernel::float3;

/// A model in the open is seen from a little above and to the right. A set with its own lights may be a room with its
/// front open, and is seen straight on.
kernel::Basis framing_axes(const Scene& scene) {
  return axes_looking(scene.environment ? -normalize(float3(0.35F, 0.25F, 1)) : float3(0, 0, -1), {0, 1, 0});
}

}  // namespace

Cameras::Cameras(const Scene& scene, const CompiledScene& compiled, const Sweep& sweep)
    : cameras_(scene.cameras),
      is_pinned_(cameras_.size()),
      shift_(compiled.shift),
      centre_(float(compiled.bounds.centre[0] - shift_[0]), float(compiled.bounds.centre[1] - shift_[1]),
              float(compiled.bounds.centre[2] - shift_[2])),
      radius_(float(compiled.bounds.radius)) {
  if (!cameras_.empty()) return;
  axes_ = framing_axes(scene);
  const auto include = [&](float3 point) {
    extent_ = box_around(extent_, {axes_.project(point), axes_.project(point)});
  };
  for (const kernel::TreeTriangle& face : compiled.faces) {
    for (const float3 corner : {face.a, face.b, face.c}) include(corner);
  }
  if (!compiled.moving_faces.empty()) sweep(include);
  if (extent_.is_empty()) extent_ = {float3(-1), float3(1)};
}

void Cameras::rebase(const std::array<double, 3>& shift) {
  const float3 step = between(shift, shift_);
  shift_ = shift;
  centre_ += step;
  extent_ = {extent_.low + axes_.project(step), extent_.high + axes_.project(step)};
}

bool Cameras::is_cut(const kernel::Camera& before, const kernel::Camera& after) const {
  constexpr float kCosineOf30Degrees = 0.866F;
  const float zoom = after.half_extent.y / before.half_extent.y;
  const float range = std::max(radius_, safe_length(before.origin - centre_));
  return dot(before.axes.z, after.axes.z) < kCosineOf30Degrees || std::max(zoom, 1 / zoom) > 1.5F ||
         safe_length(after.origin - before.origin) > range / 4;
}

const Camera& Cameras::find(const std::string& name) const {
  std::vector<std::string> names;
  for (const Camera& camera : cameras_) {
    if (name.empty() || camera.name == name) return camera;
  }
  for (const Camera& camera : cameras_) {
    const auto number = std::to_string(names.size());
    if (name == number) return camera;
    names.push_back(camera.name.empty() ? number : fmt::format("{} ({})", number, camera.name));
  }
  if (names.empty()) throw Error(fmt::format("--camera: the scene has no camera '{}', nor any other", name));
  throw Error(fmt::format("--camera: the scene has no camera '{}', only {}", name, fmt::join(names, ", ")));
}

kernel::Camera Cameras::framing(float half_height, float aspect) const {
  const auto half = (extent_.high - extent_.low) / 2;
  const float distance = half.z + 1.05F * std::max(half.y, half.x / aspect) / half_height;
  return {axes_, axes_.apply(extent_.low + half + float3(0, 0, distance)), {0, half_height}, 0, 0, 0, 0};
}

kernel::Camera Cameras::from_scene(const Camera& camera) const {
  const float half_height = camera.orthographic ? camera.half_height : std::tan(camera.vertical_fov / 2);
  return {axes_looking(forward_of(camera.transform), column(camera.transform, 1)),
          placed(camera.transform, {}, shift_),
          {0, half_height},
          camera.near,
          camera.orthographic ? 1U : 0U,
          0,
          0};
}

kernel::Camera Cameras::camera(const View& view, float aspect) const {
  const float half_height = view.fov ? std::tan(*view.fov * kernel::kPi / 360) : 0.25F;
  auto camera = cameras_.empty() && view.camera.empty() ? framing(half_height, aspect) : from_scene(find(view.camera));
  if (view.fov) {
    camera.half_extent.y = half_height;
    camera.orthographic = 0;
  }
  camera.half_extent.x = camera.half_extent.y * aspect;

  const auto target = view.target ? placed(kIdentity, *view.target, shift_) : centre_;
  if (view.position) camera.origin = placed(kIdentity, *view.position, shift_);
  if (view.position || view.target) {
    if (view.target && length(target - camera.origin) == 0) throw Error("--target is where the camera is");
    camera.axes = axes_looking(unit_or(target - camera.origin, {0, 0, -1}), {0, 1, 0});
  }
  camera.lens_radius = view.aperture / 2;
  camera.focus = view.focus.value_or(std::max(safe_length(target - camera.origin), 1 / kernel::kFar));
  return camera;
}

}  // namespace cistern
