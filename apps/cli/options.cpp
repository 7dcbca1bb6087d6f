#include "cli/options.h"

#include <fmt/format.h>

#include <charconv>

#include "cistern/error.h"

namespace cistern::cli {
namespace {

template <typename T>
constexpr bool kIsChoice = std::is_enum_v<T> || std::is_same_v<T, bool>;

std::vector<std::string> split_list(const std::string& text, std::string_view example, const SettingInfo& info) {
  if (std::ranges::count(text, ',') == std::ranges::count(example, ',') && !text.ends_with(','))
    return CLI::detail::split(text, ',');
  throw Error(fmt::format("--{} must look like {}, not '{}'", info.name, example, text));
}

template <typename T>
T parse(const std::string& text, const SettingInfo& info) {
  if constexpr (std::is_same_v<T, std::string>) {
    return text;
  } else if constexpr (std::is_same_v<T, Vec3>) {
    const auto parts = split_list(text, "1,2.5,-3", info);
    return {parse<float>(parts[0], info), parse<float>(parts[1], info), parse<float>(parts[2], info)};
  } else if constexpr (std::is_same_v<T, SunPosition>) {
    const auto parts = split_list(text, "135,40", info);
    const auto [azimuth, elevation] = sun_settings();
    return {parse<float>(parts[0], azimuth), parse<float>(parts[1], elevation)};
  } else if constexpr (kIsChoice<T>) {
    const auto found = std::ranges::find(info.choices, text);
    if (found != info.choices.end()) return T(found - info.choices.begin());
    throw Error(fmt::format("--{} must be one of {}, not '{}'", info.name, fmt::join(info.choices, ", "), text));
  } else {
    T value = {};
    const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), value);
    if (error == std::errc() && end == text.data() + text.size() && value >= T(info.least) && value <= T(info.most))
      return value;
    throw Error(fmt::format("--{} must be a {}number from {} to {}, not '{}'", info.name,
                            std::is_integral_v<T> ? "whole " : "", info.least, info.most, text));
  }
}

/// What stands for the value in help.
template <typename T>
std::string placeholder(const SettingInfo& info) {
  if (std::is_same_v<T, bool>) return "[off|on]";
  if (std::is_enum_v<T>) return fmt::format("{}", fmt::join(info.choices, "|"));
  if (std::is_same_v<T, Vec3>) return "X,Y,Z";
  if (std::is_same_v<T, SunPosition>) return "AZIMUTH,ELEVATION";
  return std::is_arithmetic_v<T> ? "N" : "NAME";
}

/// `field` is a `T`, or an optional one.
template <typename T, typename Field>
CLI::Option* add_option(CLI::App& command, Field& field, SettingInfo info) {
  if constexpr (std::is_same_v<T, bool>) info.choices = {"off", "on"};
  const auto set = [&field, info](const std::string& text) { field = parse<T>(text, info); };
  return command.add_option_function<std::string>(fmt::format("--{}", info.name), set, std::string(info.help))
      ->group(std::string(info.group))
      ->type_name(placeholder<T>(info))
      ->default_str(spell(field, info));
}

template <typename T>
CLI::Option* add_setting(CLI::App& command, T& field, const SettingInfo& info) {
  return add_option<T>(command, field, info);
}

template <typename T>
CLI::Option* add_setting(CLI::App& command, std::optional<T>& field, const SettingInfo& info) {
  return add_option<T>(command, field, info);
}

void set_size(Settings& settings, const std::string& text) {
  const SettingInfo side = {"", "size", "", 1, limits::kImageSide};
  const size_t cross = text.find_first_of("xX");
  if (cross == std::string::npos) throw Error(fmt::format("--size must look like 1920x1080, not '{}'", text));
  settings.width = parse<std::uint32_t>(text.substr(0, cross), side);
  settings.height = parse<std::uint32_t>(text.substr(cross + 1), side);
}

void set_range(Timing& timing, const std::string& text) {
  const SettingInfo end = {"", "frames", "", 0, UINT32_MAX};
  const size_t colon = text.find(':');
  if (colon == std::string::npos) throw Error(fmt::format("--frames must look like 0:239, not '{}'", text));
  timing.range = {parse<std::uint32_t>(text.substr(0, colon), end), parse<std::uint32_t>(text.substr(colon + 1), end)};
}

void add_lighting(CLI::App& command, Lighting& lighting) {
  for_each_lighting_setting(lighting, [&](auto& field, const SettingInfo& info) { add_setting(command, field, info); });
  command.get_option("--environment")->type_name("FILE");
  command.get_option("--environment-rotation")->type_name("DEGREES");
  command.get_option("--sun-strength")->type_name("LUX")->needs("--sun");
}

}  // namespace

void add_settings(CLI::App& command, Settings& settings) {
  command
      .add_option_function<std::string>(
          "--size", [&](const std::string& text) { set_size(settings, text); }, "Of the image, in pixels")
      ->group("Image")
      ->type_name("WxH")
      ->default_str(fmt::format("{}x{}", settings.width, settings.height));
  for_each_setting(settings, [&](auto& field, const SettingInfo& info) { add_setting(command, field, info); });
}

void add_timing(CLI::App& command, Timing& timing) {
  command
      .add_option_function<std::string>(
          "--frames", [&](const std::string& text) { set_range(timing, text); }, "A film's first and last frames")
      ->group("Film")
      ->type_name("A:B");
  add_setting(command, timing.fps, fps_setting())->default_str(spell(timing.frame_rate()));
}

void add_number(CLI::App& command, int& number, const SettingInfo& info) { add_setting(command, number, info); }

void add_number(CLI::App& command, float& number, const SettingInfo& info) { add_setting(command, number, info); }

void add_number(CLI::App& command, std::optional<float>& number, const SettingInfo& info) {
  add_setting(command, number, info);
}

void add_device(CLI::App& command, DeviceKind& device) { add_setting(command, device, device_setting()); }

CLI::Option* add_source(CLI::App& command, Source& source, const std::string& help) {
  CLI::Option* file = command.add_option("SCENE", source.path, help)->type_name("FILE");
  for_each_load_option(source.options,
                       [&](auto& field, const SettingInfo& info) { add_setting(command, field, info)->needs(file); });
  return file;
}

void add_subject(CLI::App& command, Subject& subject) {
  add_source(command, subject.source, "The scene file; without one, the built-in demo");
  add_device(command, subject.device);
  add_lighting(command, subject.lighting);
}

void complete_switches(std::vector<std::string>& arguments) {
  const Settings settings;
  for_each_setting(settings, [&]<typename T>(const T& /*field*/, const SettingInfo& info) {
    if (!std::is_same_v<T, bool>) return;
    for (auto word = arguments.begin(); word != arguments.end(); ++word) {
      if (*word != fmt::format("--{}", info.name)) continue;
      const auto next = std::next(word);
      if (next == arguments.end() || next->starts_with('-') || next->find_first_of("./") != std::string::npos)
        *word += "=on";
    }
  });
}

}  // namespace cistern::cli
