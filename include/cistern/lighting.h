#pragma once

#include <array>
#include <map>
#include <optional>
#include <string>

#include "cistern/io.h"
#include "cistern/settings.h"

// Scenes as the command line shows them: lit, if they bring no light of their own.
namespace cistern {

/// Degrees.
struct SunPosition {
  float azimuth = 0;  ///< from -Z towards +X, like a compass bearing
  float elevation = 0;
};

/// Light to add to a scene. `for_each_lighting_setting` says what each field means.
struct Lighting {
  std::string environment;
  float environment_rotation = 0;  ///< degrees
  float environment_strength = 1;
  std::optional<SunPosition> sun;
  float sun_strength = 3;  ///< lux; a white surface that faces it has a radiance of about 1
};

/// Like `for_each_setting`.
template <typename SomeLighting, typename Visitor>
void for_each_lighting_setting(SomeLighting& lighting, Visitor visit) {
  const char* group = "Lighting";
  visit(lighting.environment,
        SettingInfo{group, "environment",
                    "An .exr or .hdr map, 'sky' or 'none'; by default, a scene without lamps gets the sky"});
  visit(lighting.environment_rotation,
        SettingInfo{group, "environment-rotation", "Turns the map or sky anticlockwise, seen from above", -360, 360});
  visit(lighting.environment_strength, SettingInfo{group, "environment-strength", "Multiplies its radiance", 0, 1e6});
  visit(lighting.sun, SettingInfo{group, "sun", "Adds a sun, in degrees from -Z towards +X, and above the horizon"});
  visit(lighting.sun_strength, SettingInfo{group, "sun-strength", "What it gives a surface that faces it", 0, 1e9});
}

/// The ranges of a `SunPosition`'s fields.
inline std::array<SettingInfo, 2> sun_settings() {
  return {{{"", "sun's azimuth", "", -360, 360}, {"", "sun's elevation", "", -90, 90}}};
}

/// Throws an `Error` that names the first field out of range.
void check_lighting(const Lighting& lighting);

/// A scene file, and which of its contents to load.
struct Source {
  std::string path;  ///< empty for the demo
  LoadOptions options;
};

struct LitScene {
  Scene scene;                    ///< its notes say what was added
  std::optional<float> exposure;  ///< for `save_image`, where the lighting is known and metering would do worse
};

/// A scene's own environment stays unless `lighting` names another.
LitScene light_scene(Scene scene, const Lighting& lighting = {});

/// Loads a scene and lights it. If `animated`, it has the clip that `source` names or the default one, and else none.
LitScene load_lit_scene(const Source& source, const Lighting& lighting = {}, bool animated = false);

/// Those that are not at their defaults, by name, for `FilmOptions::choices`.
std::map<std::string, std::string> choices_of(const LoadOptions& options, const Lighting& lighting);

std::string spell(const SunPosition& sun, const SettingInfo& info = {});

}  // namespace cistern
