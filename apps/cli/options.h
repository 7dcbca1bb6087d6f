#pragma once

#include <CLI/App.hpp>
#include <CLI/Config.hpp>
#include <CLI/Formatter.hpp>
#include <optional>
#include <string>
#include <vector>

#include "cistern/renderer.h"
#include "cli/subject.h"
#include "cli/timing.h"

namespace cistern::cli {

// These bind options to the fields, whose present values become the defaults.
void add_settings(CLI::App& command, Settings& settings);
void add_subject(CLI::App& command, Subject& subject);
void add_timing(CLI::App& command, Timing& timing);
void add_number(CLI::App& command, int& number, const SettingInfo& info);
void add_number(CLI::App& command, float& number, const SettingInfo& info);
void add_number(CLI::App& command, std::optional<float>& number, const SettingInfo& info);
void add_device(CLI::App& command, DeviceKind& device);

/// Returns the argument that names the file.
CLI::Option* add_source(CLI::App& command, Source& source, const std::string& help);

/// Gives the value "on" to each on/off setting that stands bare: last, or before an option or a file's name. CLI11's
/// own optional values would swallow the file.
void complete_switches(std::vector<std::string>& arguments);

}  // namespace cistern::cli
