#include "io/check_parts.h"

#include <algorithm>
#include <cmath>

#include "io/magnitudes.h"
#include "io/material_fields.h"

namespace cistern::io {
namespace {

void check_range(std::string_view name, float value, float least, float most) {
  if (!(value >= least && value <= most)) fail("its {} must be from {:g} to {:g}, not {}", name, least, most, value);
}

void check_texture(const Texture& texture, std::size_t bitmaps) {
  check_index("bitmap", texture.bitmap, bitmaps);
  if (texture.uv_set > 1) fail("its uv_set must be 0 or 1, not {}", texture.uv_set);
  if (std::max(unsigned(texture.wrap_u), unsigned(texture.wrap_v)) > unsigned(Wrap::kMirror))
    fail("it has an unknown way to wrap");
  for (const Vec3& row : texture.uv_map) {
    if (!std::isfinite(double{row[0]} + row[1] + row[2])) fail("its uv_map is not finite");
  }
}

void check_placement(const Transform& transform) {
  check_transform(transform);
  check_reach(transform, 0, "it");
}

}  // namespace

void check_transform(const Transform& transform) {
  constexpr double kRounding = 1e-5;  // which an inverse may leave
  bool is_finite = true;
  for (const double value : transform) is_finite &= std::abs(value) <= std::numeric_limits<float>::max();
  if (!is_finite) fail("its transform is not finite in single precision");
  if (std::abs(transform[3]) + std::abs(transform[7]) + std::abs(transform[11]) + std::abs(transform[15] - 1) >
      kRounding)
    fail("its transform's last row is not 0, 0, 0, 1; it may be transposed");
}

void check_position(const Vec3& position) {
  if (!std::isfinite(double{position[0]} + position[1] + position[2])) fail("its position is not finite");
  check_distance(std::max({std::abs(position[0]), std::abs(position[1]), std::abs(position[2])}), "it");
}

void check_intensity(const Rgb& intensity) {
  for (const float channel : intensity) check_range("intensity", channel, 0, kBrightest);
}

void check_light(const Light& light) {
  if (unsigned(light.type) > unsigned(LightType::kDirectional)) fail("its type is unknown");
  (light.type == LightType::kDirectional ? check_transform : check_placement)(light.transform);
  check_intensity(light.intensity);
  if (!(light.range >= std::numeric_limits<float>::min())) fail("its range must be above 0, not {}", light.range);
  check_range("outer_angle", light.outer_angle, 0, std::numbers::pi_v<float> / 2);
  check_range("inner_angle", light.inner_angle, 0, light.outer_angle);
}

void check_camera(const Camera& camera) {
  check_placement(camera.transform);
  check_range("near", camera.near, 0, float(kFarthest));
  if (camera.orthographic) {
    check_range("half_height", camera.half_height, std::numeric_limits<float>::denorm_min(), float(kFarthest));
  } else if (!(camera.vertical_fov >= 1e-6F && camera.vertical_fov < std::numbers::pi_v<float>)) {
    fail("its vertical_fov must be between 1e-06 and pi radians, not {}", camera.vertical_fov);
  }
}

void check_material(const Material& material, std::size_t bitmaps) {
  if (unsigned(material.alpha_mode) > unsigned(AlphaMode::kBlend)) fail("its alpha_mode is unknown");
  for_each_factor(material, check_range);
  check_brightness(material.emission, "its emission");
  for (const TextureSlot& slot : kTextureSlots) {
    if (const auto& texture = material.*slot.texture) within(slot.name, [&] { check_texture(*texture, bitmaps); });
  }
}

bool has_uvs_for(const Mesh& mesh, const Material& material) {
  return mesh.may_lack_uvs || mesh.triangles.empty() || std::ranges::all_of(kTextureSlots, [&](const auto& slot) {
           const auto& texture = material.*slot.texture;
           return !texture || !mesh.uvs[texture->uv_set].empty();
         });
}

bool is_built_alike(const Light& a, const Light& b) {
  return (a.type == LightType::kDirectional) == (b.type == LightType::kDirectional);
}

bool is_built_alike(const Material& a, const Material& b) {
  const auto is_alike = [&](const TextureSlot& slot) {
    auto first = a.*slot.texture;
    const auto& second = b.*slot.texture;
    if (first && second) first->uv_map = second->uv_map;
    return first == second;
  };
  return a.alpha_mode == b.alpha_mode && a.double_sided == b.double_sided && a.unlit == b.unlit &&
         std::ranges::all_of(kTextureSlots, is_alike);
}

}  // namespace cistern::io
