#pragma once

#include <fmt/core.h>

#include <map>
#include <optional>
#include <string>

#include "cistern/io.h"
#include "cistern/renderer.h"

namespace cistern::cli {

/// A scene file, and which of its contents to load.
struct Source {
  std::string path;  ///< empty for the demo
  LoadOptions options;
};

/// Degrees.
struct SunPosition {
  float azimuth = 0;  ///< from -Z towards +X, like a compass bearing
  float elevation = 0;
};

/// Light that the command line adds to a scene.
struct Lighting {
  std::string environment;         ///< a file, "sky", "none", or empty for the default sky where one is needed
  float environment_rotation = 0;  ///< degrees
  float environment_strength = 1;
  std::optional<SunPosition> sun;
  float sun_strength = 3;  ///< lux; a white surface that faces it has a radiance of about 1
};

/// What to render, and where.
struct Subject {
  Source source;
  Lighting lighting;
  DeviceKind device = DeviceKind::kAuto;
};

struct LitScene {
  Scene scene;
  std::optional<float> exposure;  ///< in stops, where the lighting is known and metering would do worse
};

/// Loads the scene, with its animation or without, lights it, and tells the user of anything that was left out or
/// added.
LitScene load_subject(const Subject& subject, bool animated);

/// Puts the scene on the subject's device, and frees it.
Renderer prepare(Scene&& scene, const Subject& subject);

/// The options that shape the scene and are not at their defaults, by name.
std::map<std::string, std::string> choices_of(const Subject& subject);

}  // namespace cistern::cli

template <>
struct fmt::formatter<cistern::cli::SunPosition> : formatter<string_view> {
  auto format(const cistern::cli::SunPosition& sun, format_context& context) const {
    return fmt::format_to(context.out(), "{},{}", sun.azimuth, sun.elevation);
  }
};
