#include "support/scenes.h"

namespace cistern::test {
namespace {

using shapes::add;
using shapes::looking_at;
using shapes::placement;
using shapes::quad;

void add_room(Scene& scene) {
  Material floor = matte({0.6F, 0.5F, 0.4F});
  floor.specular = 1;
  floor.roughness = 0.4F;
  floor.normal_texture = add_stripes(scene, {{90, 128, 245, 255}, {166, 150, 245, 255}});
  floor.normal_texture->uv_map[0][0] = 8;
  add(scene, ground(3), floor);
  add(scene, quad({0, 1, -1.2F}, {3, 0, 0}, {0, 1, 0}), matte({0.4F, 0.6F, 0.5F}));
  add(scene, quad({-1.3F, 0.6F, -0.6F}, {0.3F, 0, -0.5F}, {0, 0.6F, 0}), metal({0.9F, 0.9F, 0.9F}, 0));
}

void add_exhibits(Scene& scene) {
  add(scene, shapes::sphere(12), metal({0.9F, 0.7F, 0.4F}, 0.35F), {placement({-0.5F, 0.4F, -0.4F}, 0.4F)});
  add(scene, shapes::sphere(12), glass(0, true), {placement({0.1F, 0.26F, 0.6F}, 0.25F)});
  add(scene, quad({-0.8F, 0.3F, 0.6F}, {0.3F, 0, 0.1F}, {0, 0.29F, 0}), glass(0.5F, false));

  Material frosted = glass(0.5F, true);
  frosted.attenuation_colour = {0.5F, 0.7F, 0.9F};
  frosted.attenuation_distance = 0.5F;
  add(scene, shapes::box({-1, -1, -1}, {1, 1, 1}), frosted, {placement({0.6F, 0.31F, -0.4F}, 0.3F, 0.5F)});

  Material veil = matte({0.7F, 0.3F, 0.3F});
  veil.double_sided = true;
  veil.alpha_mode = AlphaMode::kBlend;
  veil.alpha = 0.5F;
  add(scene, quad({0.8F, 0.4F, 0.5F}, {0.4F, 0, 0}, {0, 0.1F, -0.3F}), veil);

  Material grating = matte({0.3F, 0.3F, 0.7F});
  grating.alpha_mode = AlphaMode::kMask;
  grating.base_colour_texture = add_stripes(scene, {{255, 255, 255, 255}, {255, 255, 255, 0}});
  grating.base_colour_texture->uv_map[0][0] = 3;
  add(scene, quad({0, 1.1F, -0.8F}, {0.8F, 0, 0}, {0, 0, -0.3F}), grating);
}

void add_lights(Scene& scene) {
  Material panel = lamp({2, 2, 2});
  panel.emission_texture = add_stripes(scene, {{255, 200, 150, 255}, {120, 180, 255, 255}});
  add(scene, quad({0, 2, 0.3F}, {0.9F, 0, 0}, {0, 0, 0.7F}), panel);

  Material glow = lamp({1, 1.5F, 1});
  glow.double_sided = true;
  glow.alpha_mode = AlphaMode::kBlend;
  glow.alpha = 0.6F;
  add(scene, quad({1.6F, 0.7F, 0}, {0, 0, 0.6F}, {0, 0.5F, 0}), glow);

  scene.lights = {{LightType::kPoint, placement({-1, 1.6F, 1}), {1.5F, 1, 1}},
                  {LightType::kSpot, looking_at({1, 1.8F, 1.2F}, {0, 0, 0}), {2, 2, 3}},
                  {LightType::kDirectional, looking_at({-1, 2, 2}, {0, 0, 0}), {0.6F, 0.6F, 0.4F}}};
  scene.environment = Image{2, 2, {{0.4F, 0.5F, 0.8F}, {0.8F, 0.6F, 0.4F}, {0.2F, 0.2F, 0.2F}, {0.3F, 0.4F, 0.3F}}};
}

}  // namespace

Material matte(const Rgb& albedo) {
  Material material;
  material.base_colour = albedo;
  material.metallic = 0;
  material.specular = 0;
  return material;
}

Material lamp(const Rgb& radiance) {
  Material material = matte(kBlack);
  material.emission = radiance;
  return material;
}

Material metal(const Rgb& colour, float roughness) {
  Material material;
  material.base_colour = colour;
  material.roughness = roughness;
  return material;
}

Material glass(float roughness, bool solid) {
  Material material;
  material.metallic = 0;
  material.roughness = roughness;
  material.transmission = 1;
  material.solid = solid;
  return material;
}

Texture add_stripes(Scene& scene, const decltype(Bitmap::texels)& texels) {
  scene.bitmaps.push_back({std::uint32_t(texels.size()), 1, texels});
  return {.bitmap = std::uint32_t(scene.bitmaps.size() - 1), .nearest = true};
}

Image uniform_environment(const Rgb& radiance) { return {2, 1, {radiance, radiance}}; }

Mesh ground(float half_side) { return quad({0, 0, 0}, {half_side, 0, 0}, {0, 0, -half_side}); }

Camera orthographic_camera(const Vec3& from, const Vec3& target, float half_height) {
  return {.name = "", .transform = looking_at(from, target), .orthographic = true, .half_height = half_height};
}

Scene showroom() {
  Scene scene;
  add_room(scene);
  add_exhibits(scene);
  add_lights(scene);
  scene.cameras.push_back({"", looking_at({0, 1.7F, 3}, {0, 0.35F, 0})});
  return scene;
}

Scene layered_showroom() {
  Scene scene = showroom();
  Material& floor = scene.materials[0];
  floor.clearcoat = 1;
  floor.clearcoat_roughness = 0.3F;
  Material& wall = scene.materials[1];
  wall.sheen_colour = {0.8F, 0.5F, 0.9F};
  wall.sheen_roughness = 0.6F;
  wall.diffuse_transmission = 0.4F;

  Material brushed = metal({0.8F, 0.6F, 0.5F}, 0.3F);
  brushed.anisotropy = 0.6F;
  brushed.anisotropy_rotation = 0.5F;
  brushed.iridescence = 1;
  brushed.clearcoat = 0.5F;
  add(scene, shapes::box({-1, -1, -1}, {1, 1, 1}), brushed, {placement({-0.3F, 0.13F, 1.1F}, 0.12F, 0.7F)});
  return scene;
}

}  // namespace cistern::test
