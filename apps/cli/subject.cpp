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
  std::optional<Image> environment;
  if (!lighting.environment.empty() && lighting.environment != "none") environment = load_image(lighting.environment);
  Scene scene = source.path.empty() ? demo_scene() : load_scene(source.path, source.options);
  scene.environment = std::move(environment);

  std::optional<float> exposure;
  if (lighting.environment.empty() && needs_sky(scene)) {
    scene.environment = default_sky();
    scene.notes.emplace_back("it has no lights, so it gets a sky; --environment none turns that off");
    // This sky shows a surface in about its own colour, where metering would turn both white and black to grey.
    if (!lighting.sun && lighting.environment_strength == 1) exposure = 0;
  }
  adjust_environment(scene, lighting);
  if (lighting.sun) scene.lights.push_back(make_sun(*lighting.sun, lighting.sun_strength));

  const std::string name = source.path.empty() ? "the demo" : source.path;
  for (const std::string& note : scene.notes) report(name, note);
  return {prepare(scene, device, name), exposure};
}

}  // namespace cistern::cli
