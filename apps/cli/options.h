#pragma once

#include <CLI/App.hpp>
#include <CLI/Config.hpp>
#include <CLI/Formatter.hpp>
#include <string>

#include "cistern/renderer.h"

namespace cistern::cli {

/// What to render, and where.
struct Subject {
  std::string scene;  ///< empty for the demo
  std::string environment;
  DeviceKind device = DeviceKind::kAuto;
};

// These bind options to the fields, whose present values become the defaults.
void add_settings(CLI::App& command, Settings& settings);
void add_subject(CLI::App& command, Subject& subject);
void add_number(CLI::App& command, std::optional<float>& number, const SettingInfo& info);
void add_device(CLI::App& command, DeviceKind& device);

/// Loads the scene, gives it its environment, and tells the user of anything that was left out or added.
Renderer open_subject(const Subject& subject);

}  // namespace cistern::cli
