#include "cli/subject.h"

#include <fmt/format.h>

#include <cmath>
#include <future>
#include <numbers>
#include <utility>

#include "cistern/builtin.h"
#include "cistern/error.h"
#include "cli/terminal.h"
#include "io/spell.h"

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

std::string name_of(const Source& source) { return source.path.empty() ? "the demo" : source.path; }

Scene load_source(Source source, bool animated) {
  std::optional<std::string>& clip = source.options.animation;
  if (clip && !animated) throw Error("--animation needs --at or --frames to say when");
  if (animated) clip = clip.value_or("");
  Scene scene = source.path.empty() ? demo_scene() : load_scene(source.path, source.options);
  if (!animated) scene.animation.reset();  // a still scene renders faster
  return scene;
}

std::map<std::string, std::string> spell_all(const Subject& subject) {
  const LoadOptions& options = subject.source.options;
  const Lighting& lighting = subject.lighting;
  return {{"scene", options.scene},
          {"variant", options.variant},
          {"animation", io::spell(options.animation)},
          {"environment", std::filesystem::path(lighting.environment).filename()},
          {"environment-rotation", io::spell(lighting.environment_rotation)},
          {"environment-strength", io::spell(lighting.environment_strength)},
          {"sun", io::spell(lighting.sun)},
          {"sun-strength", io::spell(lighting.sun_strength)}};
}

}  // namespace

LitScene load_subject(const Subject& subject, bool animated) {
  // CUDA takes a while to start, which it can do while files are read. `prepare` is what reports a failure.
  std::future<void> starting;
  if (subject.device == DeviceKind::kAuto || subject.device == DeviceKind::kCuda)
    starting = std::async(std::launch::async, [] { Renderer(Scene(), DeviceKind::kCuda); });
  const Lighting& lighting = subject.lighting;
  // The map is read first, since it is the quicker to fail.
  std::optional<Image> environment = named_environment(lighting.environment);
  Scene scene = load_source(subject.source, animated);
  const auto exposure = is_lit_by_sky_alone(scene, lighting) ? std::optional(0.0F) : std::nullopt;

  scene.environment = std::move(environment);
  if (lighting.environment.empty() && needs_sky(scene)) {
    scene.environment = default_sky();
    scene.notes.emplace_back("it has no lamps, so it gets a sky; --environment none turns that off");
  }
  adjust_environment(scene, lighting);
  if (lighting.sun) scene.lights.push_back(make_sun(*lighting.sun, lighting.sun_strength));

  for (const std::string& note : scene.notes) report(name_of(subject.source), note);
  return {std::move(scene), exposure};
}

Renderer prepare(Scene&& scene, const Subject& subject) {
  try {
    return Renderer(std::exchange(scene, {}), subject.device);
  } catch (const std::bad_alloc&) {
    throw Error(fmt::format("Cannot prepare {}: there is not enough memory.", name_of(subject.source)));
  } catch (const Error& error) {
    throw Error(fmt::format("Cannot prepare {}: {}.", name_of(subject.source), error.what()));
  }
}

std::map<std::string, std::string> choices_of(const Subject& subject) {
  return io::without_defaults(spell_all(subject), spell_all({}));
}

}  // namespace cistern::cli
