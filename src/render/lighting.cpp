#include "cistern/lighting.h"

#include <algorithm>
#include <cmath>
#include <numbers>
#include <utility>

#include "cistern/builtin.h"
#include "cistern/error.h"
#include "io/check_parts.h"
#include "io/spell.h"

namespace cistern {
namespace {

float radians(float degrees) { return degrees * (std::numbers::pi_v<float> / 180); }

Light make_sun(const SunPosition& position, float lux) {
  const double east = std::sin(radians(position.azimuth));
  const double north = std::cos(radians(position.azimuth));
  const double up = std::sin(radians(position.elevation));
  const double along = std::cos(radians(position.elevation));
  // A light shines down its -Z, so its +Z points at the sun.
  const Transform transform = {-north,
                               0,
                               -east,
                               0,  //
                               -up * east,
                               along,
                               up * north,
                               0,  //
                               along * east,
                               up,
                               -along * north,
                               0,  //
                               0,
                               0,
                               0,
                               1};
  return {.type = LightType::kDirectional, .transform = transform, .intensity = {lux, lux, lux}};
}

std::optional<Image> named_environment(const std::string& name) {
  if (name.empty() || name == "none") return {};
  return name == "sky" ? default_sky() : load_image(name);
}

/// The sky shows a surface in about its own colour, where metering would turn both white and black to grey.
bool is_lit_by_sky_alone(const Scene& scene, const Lighting& lighting) {
  const bool sky = lighting.environment.empty() || lighting.environment == "sky";
  return sky && needs_sky(scene) && scene.lights.empty() && !lighting.sun && lighting.environment_strength == 1;
}

void adjust_environment(Scene& scene, const Lighting& lighting) {
  if (lighting.environment_rotation == 0 && lighting.environment_strength == 1) return;
  if (!scene.environment) {
    scene.notes.emplace_back("it has no environment to turn or scale; --environment gives it one");
    return;
  }
  scene.environment_rotation += radians(lighting.environment_rotation);
  for (Rgb& pixel : scene.environment->pixels) {
    for (float& channel : pixel) channel *= lighting.environment_strength;
  }
}

/// `environment` is the one that `lighting` names.
LitScene light_with(Scene scene, const Lighting& lighting, std::optional<Image> environment) {
  if (!lighting.environment.empty()) {
    scene.environment.reset();
    scene.environment_rotation = 0;
  }
  const auto exposure = is_lit_by_sky_alone(scene, lighting) ? std::optional(0.0F) : std::nullopt;
  if (environment) scene.environment = std::move(environment);
  if (lighting.environment.empty() && needs_sky(scene)) {
    scene.environment = default_sky();
    scene.notes.emplace_back("it has no lamps, so it gets a sky; --environment none turns that off");
  }
  adjust_environment(scene, lighting);
  if (lighting.sun) scene.lights.push_back(make_sun(*lighting.sun, lighting.sun_strength));
  return {std::move(scene), exposure};
}

Scene load_source(Source source, bool animated) {
  std::optional<std::string>& clip = source.options.animation;
  if (clip && !animated) throw Error("--animation needs --at or --frames to say when");
  if (animated) clip = clip.value_or("");
  Scene scene = source.path.empty() ? demo_scene() : load_scene(source.path, source.options);
  if (!animated) scene.animation.reset();  // a still scene renders faster
  return scene;
}

io::Choices spell_all(const LoadOptions& options, Lighting lighting) {
  lighting.environment = std::filesystem::path(lighting.environment).filename();
  io::Choices all;
  for_each_load_option(options, io::spelling_into(all));
  for_each_lighting_setting(lighting, io::spelling_into(all));
  return all;
}

}  // namespace

bool needs_sky(const Scene& scene) {
  io::check_links(scene);
  const auto is_lamp = [](const Material& material) { return std::ranges::max(material.emission) > 1; };
  const auto shines = [&](const Instance& instance) {
    return is_lamp(scene.materials[scene.meshes[instance.mesh].material]);
  };
  constexpr int kSteps = 64;  // at which to look for a lamp that comes on later
  for (int step = 1; scene.animation && !scene.animation->emitters.empty() && step <= kSteps; ++step) {
    if (std::ranges::any_of(scene.animation->pose_at(scene.animation->seconds * step / kSteps).materials, is_lamp))
      return false;
  }
  const bool has_only_suns =
      std::ranges::all_of(scene.lights, [](const Light& light) { return light.type == LightType::kDirectional; });
  return !scene.environment && (scene.lights.empty() || (scene.cameras.empty() && has_only_suns)) &&
         std::ranges::none_of(scene.instances, shines);
}

LitScene light_scene(Scene scene, const Lighting& lighting) {
  check_lighting(lighting);
  return light_with(std::move(scene), lighting, named_environment(lighting.environment));
}

LitScene load_lit_scene(const Source& source, const Lighting& lighting, bool animated) {
  check_lighting(lighting);
  // The map is read first, since it is the quicker to fail.
  std::optional<Image> environment = named_environment(lighting.environment);
  return light_with(load_source(source, animated), lighting, std::move(environment));
}

std::map<std::string, std::string> choices_of(const LoadOptions& options, const Lighting& lighting) {
  return io::without_defaults(spell_all(options, lighting), spell_all({}, {}));
}

}  // namespace cistern
