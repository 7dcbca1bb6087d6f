#pragma once

#include <nlohmann/json.hpp>

#include "cistern/settings.h"

// Settings as the page sees them: by their options' names, and null where one is left to the renderer.
namespace cistern::viewer {

using Json = nlohmann::ordered_json;

/// What the page begins with, unless it is told otherwise.
inline Settings first_settings() {
  Settings settings;
  settings.denoise = true;
  return settings;
}

/// Whether a `Viewport` heeds it.
bool is_live(std::string_view name);

/// Each live setting's group, help, kind, range or choices, and default.
Json describe_settings();
Json values_of(const Settings& settings);
/// Those that `values` lacks keep their defaults. Throws an `Error` for one that is unknown or unfit.
Settings settings_from(const Json& values);

}  // namespace cistern::viewer
