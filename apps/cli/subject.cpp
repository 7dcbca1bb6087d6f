#include "cli/subject.h"

#include <fmt/format.h>

#include <cmath>
#include <numbers>

#include "cistern/builtin.h"
#include "cistern/error.h"
#include "cli/terminal.h"

namespace cistern::cli {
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
  scene.environment_rotation = radians(lighting.environment_rotation);
  for (Rgb& pixel : scene.environment->pixels) {
    for (float& channel : pixel) channel *= lighting.environment_strength;
  }
}

Renderer prepare(const Scene& scene, DeviceKind device, const std::string& name) {
  try {
    return Renderer(scene, device);
  } catch (const std::bad_alloc&) {
    throw Error(fmt::format("Cannot prepare {}: there is not enough memory.", name));
  } catch (const Error& error) {
    throw Error(fmt::format("Cannot prepare {}: {}.", name, error.what()));
  }
}

}  // namespace

OpenSubject open_subject(const Subject& subject) {
  const auto& [source, lighting, device] = subject;
  // The map is read first, since it is the quicker to fail.
  std::optional<Image> environment = named_environment(lighting.environment);
  Scene scene = source.path.empty() ? demo_scene() : load_scene(source.path, source.options);
  const auto exposure = is_lit_by_sky_alone(scene, lighting) ? std::optional(0.0F) : std::nullopt;

  scene.environment = std::move(environment);
  if (lighting.environment.empty() && needs_sky(scene)) {
    scene.environment = default_sky();
    scene.notes.emplace_back("it has no lamps, so it gets a sky; --environment none turns that off");
  }
  adjust_environment(scene, lighting);
  if (lighting.sun) scene.lights.push_back(make_sun(*lighting.sun, lighting.sun_strength));

  const std::string name = source.path.empty() ? "the demo" : source.path;
  for (const std::string& note : scene.notes) report(name, note);
  return {prepare(scene, device, name), exposure};
}

}  // namespace cistern::cli
