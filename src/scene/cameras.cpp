#include "scene/cameras.h"

#include <fmt/format.h>

#include "cistern/error.h"
#include "scene/convert.h"

namespace cistern {
namespace {

using kernel::float3;

/// Where a framing camera looks from: the front, and a little above and to the right.
kernel::Basis framing_axes() {
  const auto back = normalize(float3(0.3F, 0.25F, 1));
  const auto right = normalize(cross(float3(0, 1, 0), back));
  return {right, cross(back, right), back};
}

}  // namespace

Cameras::Cameras(const Scene& scene, const CompiledScene& compiled) : cameras_(scene.cameras), shift_(compiled.shift) {
  if (!cameras_.empty()) return;
  const auto axes = framing_axes();
  for (const kernel::TreeTriangle& face : compiled.faces) {
    for (const float3 corner : {face.a, face.b, face.c}) {
      const auto seen = axes.project(corner);
      extent_ = {min(extent_.low, seen), max(extent_.high, seen)};
    }
  }
  if (compiled.faces.empty()) extent_ = {float3(-1), float3(1)};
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

kernel::Camera Cameras::framing(float aspect) const {
  constexpr float kHalfHeight = 0.25F;
  const auto half = (extent_.high - extent_.low) / 2;
  const float distance = half.z + 1.05F * std::max(half.y, half.x / aspect) / kHalfHeight;
  const auto axes = framing_axes();
  return {axes, axes.apply(extent_.low + half + float3(0, 0, distance)), {kHalfHeight * aspect, kHalfHeight}, 0, 0};
}

kernel::Camera Cameras::view(const std::string& name, float aspect) const {
  if (cameras_.empty() && name.empty()) return framing(aspect);
  const Camera& camera = find(name);
  const auto back = -forward_of(camera.transform);
  const auto right = unit_or(cross(column(camera.transform, 1), back), basis_around(back).x);
  const float half_height = camera.orthographic ? camera.half_height : std::tan(camera.vertical_fov / 2);
  return {{right, cross(back, right), back},
          placed(camera.transform, {}, shift_),
          {half_height * aspect, half_height},
          camera.near,
          camera.orthographic ? 1U : 0U};
}

}  // namespace cistern
