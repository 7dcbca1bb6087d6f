#include "cli/options.h"

#include <fmt/format.h>

#include <charconv>

#include "cistern/builtin.h"
#include "cistern/error.h"
#include "cistern/io.h"

namespace cistern::cli {
namespace {

template <typename T>
T parse(const std::string& text, const SettingInfo& info) {
  if constexpr (std::is_same_v<T, std::string>) {
    return text;
  } else if constexpr (std::is_same_v<T, Vec3>) {
    const auto parts = CLI::detail::split(text, ',');
    if (parts.size() != 3) throw Error(fmt::format("--{} must look like 1,2.5,-3, not '{}'", info.name, text));
    return {parse<float>(parts[0], info), parse<float>(parts[1], info), parse<float>(parts[2], info)};
  } else if constexpr (std::is_enum_v<T> || std::is_same_v<T, bool>) {
    const auto found = std::ranges::find(info.choices, text);
    if (found != info.choices.end()) return T(found - info.choices.begin());
    throw Error(fmt::format("--{} must be one of {}, not '{}'", info.name, fmt::join(info.choices, ", "), text));
  } else {
    T value = {};
    const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), value);
    if (error == std::errc() && end == text.data() + text.size() && value >= T(info.least) && value <= T(info.most)) return value;
    throw Error(fmt::format("--{} must be a {}number from {} to {}, not '{}'", info.name, std::is_integral_v<T> ? "whole " : "", info.least, info.most, text));
  }
}

template <typename T>
std::string spell(const T& value, const SettingInfo& info) {
  if constexpr (std::is_enum_v<T> || std::is_same_v<T, bool>) {
    return info.choices[size_t(value)];
  } else if constexpr (std::is_same_v<T, Vec3>) {
    return fmt::format("{}", fmt::join(value, ","));
  } else {
    return fmt::format("{}", value);
  }
}

/// `field` is a `T`, or an optional one.
template <typename T, typename Field>
void add_option(CLI::App& command, Field& field, SettingInfo info) {
  if constexpr (std::is_same_v<T, bool>) info.choices = {"off", "on"};
  const std::optional<T> preset = field;
  const auto set = [&field, info](const std::string& text) { field = parse<T>(text, info); };
  command.add_option_function<std::string>(fmt::format("--{}", info.name), set, std::string(info.help))
      ->group(std::string(info.group))
      ->type_name(!info.choices.empty() ? fmt::format("{}", fmt::join(info.choices, "|")) : std::is_arithmetic_v<T> ? "N" : "NAME")
      ->default_str(preset ? spell(*preset, info) : "");
}

template <typename T>
void add_setting(CLI::App& command, T& field, const SettingInfo& info) {
  add_option<T>(command, field, info);
}

template <typename T>
void add_setting(CLI::App& command, std::optional<T>& field, const SettingInfo& info) {
  add_option<T>(command, field, info);
}

void set_size(Settings& settings, const std::string& text) {
  const SettingInfo side = {"", "size", "", 1, limits::kImageSide};
  const size_t cross = text.find_first_of("xX");
  if (cross == std::string::npos) throw Error(fmt::format("--size must look like 1920x1080, not '{}'", text));
  settings.width = parse<std::uint32_t>(text.substr(0, cross), side);
  settings.height = parse<std::uint32_t>(text.substr(cross + 1), side);
}

}  // namespace

void add_settings(CLI::App& command, Settings& settings) {
  command.add_option_function<std::string>("--size", [&](const std::string& text) { set_size(settings, text); }, "Of the image, in pixels")
      ->group("Image")
      ->type_name("WxH")
      ->default_str(fmt::format("{}x{}", settings.width, settings.height));
  for_each_setting(settings, [&](auto& field, const SettingInfo& info) { add_setting(command, field, info); });
}

void add_number(CLI::App& command, std::optional<float>& number, const SettingInfo& info) { add_setting(command, number, info); }

void add_device(CLI::App& command, DeviceKind& device) {
  add_setting(command, device, {"Options", "device", "Where to render; auto takes a GPU if there is one", 0, 0, {"auto", "cuda", "cpu"}});
}

void add_subject(CLI::App& command, Subject& subject) {
  command.add_option("scene", subject.scene, "The scene file; without one, the built-in demo")->type_name("FILE");
  command.add_option("--environment", subject.environment, "An .exr or .hdr map to light the scene, or 'none' for no default sky")->type_name("FILE");
  add_device(command, subject.device);
}

Renderer open_subject(const Subject& subject) {
  std::optional<Image> environment;
  if (!subject.environment.empty() && subject.environment != "none") environment = load_image(subject.environment);
  Scene scene = subject.scene.empty() ? demo_scene() : load_scene(subject.scene);
  scene.environment = std::move(environment);
  if (subject.environment.empty() && needs_sky(scene)) {
    scene.environment = default_sky();
    scene.notes.emplace_back("it has no lights, so it gets a sky; --environment none turns that off");
  }
  for (const std::string& note : scene.notes) fmt::print(stderr, "{}: {}\n", subject.scene, note);
  return Renderer(scene, subject.device);
}

}  // namespace cistern::cli
