#include "io/gltf/lights_and_cameras.h"

#include <algorithm>
#include <cmath>
#include <numbers>

#include "io/failure.h"
#include "io/gltf/numbers.h"
#include "io/usable.h"

namespace cistern::io::gltf {
namespace {

LightType light_type(const std::string& name) {
  if (name == "point") return LightType::kPoint;
  if (name == "spot") return LightType::kSpot;
  if (name == "directional") return LightType::kDirectional;
  fail("\"{}\" is not a type of light", name);
}

}  // namespace

Light read_light(const tinygltf::Light& source) {
  Light light = {.type = light_type(source.type)};
  light.intensity = fixed_array(source.color, light.intensity, "a light's colour");
  for (float& channel : light.intensity) {
    channel = finite_float(std::max(channel, 0.0F) * std::max(source.intensity, 0.0), "a light's intensity");
  }
  if (light.type != LightType::kDirectional) light.range = distance_or_infinity(source.range);
  if (light.type == LightType::kSpot) {
    const double outer = std::clamp(source.spot.outerConeAngle, 0.0, std::numbers::pi / 2);
    light.outer_angle = static_cast<float>(outer);
    light.inner_angle = static_cast<float>(std::clamp(source.spot.innerConeAngle, 0.0, outer));
  }
  return light;
}

Camera read_camera(const tinygltf::Camera& source, const std::string& node_name) {
  Camera camera = {.name = node_name.empty() ? source.name : node_name, .orthographic = source.type == "orthographic"};
  const double near = camera.orthographic ? source.orthographic.znear : source.perspective.znear;
  camera.near = std::max(finite_float(near, "a camera's znear"), 0.0F);
  if (camera.orthographic) {
    camera.half_height = std::abs(finite_float(source.orthographic.ymag, "a camera's ymag"));
    if (camera.half_height == 0) fail("a camera's ymag is zero");
  } else {
    camera.vertical_fov = finite_float(source.perspective.yfov, "a camera's yfov");
    constexpr float kNarrowest = 1e-6F;
    if (camera.vertical_fov < kNarrowest || camera.vertical_fov >= std::numbers::pi_v<float>) {
      fail("a camera's yfov is {}, and must be between {} and pi radians", camera.vertical_fov, kNarrowest);
    }
  }
  return camera;
}

}  // namespace cistern::io::gltf
