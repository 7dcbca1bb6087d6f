#include "viewer/live_settings.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "cistern/error.h"

namespace cistern::viewer {
namespace {

template <typename T>
constexpr bool kIsOptional = requires(T field) { field.has_value(); };

template <typename T>
const char* kind_of() {
  if constexpr (kIsOptional<T>) return kind_of<typename T::value_type>();
  if (std::is_same_v<T, bool>) return "switch";
  if (std::is_enum_v<T>) return "choice";
  if (std::is_same_v<T, Vec3>) return "point";
  return std::is_integral_v<T> ? "whole number" : std::is_floating_point_v<T> ? "number" : "name";
}

template <typename T>
Json write(const T& field, const SettingInfo& info) {
  if constexpr (kIsOptional<T>) {
    return field ? write(*field, info) : Json();
  } else if constexpr (std::is_enum_v<T>) {
    return info.choices[size_t(field)];
  } else if constexpr (std::is_same_v<T, float>) {
    return Json::parse(fmt::format("{}", field));  // with no more digits than a float has
  } else if constexpr (std::is_same_v<T, Vec3>) {
    return {write(field[0], info), write(field[1], info), write(field[2], info)};
  } else {
    return field;
  }
}

template <typename T>
T read(const Json& value, const SettingInfo& info) {
  if constexpr (kIsOptional<T>) {
    return value.is_null() ? T() : read<typename T::value_type>(value, info);
  } else if constexpr (std::is_enum_v<T>) {
    const auto found = std::ranges::find(info.choices, value.is_string() ? value.get<std::string>() : "");
    if (found != info.choices.end()) return T(found - info.choices.begin());
    throw Error(fmt::format("--{} must be one of {}", info.name, fmt::join(info.choices, ", ")));
  } else if constexpr (std::is_same_v<T, Vec3>) {
    if (value.is_array() && value.size() == 3)
      return {read<float>(value[0], info), read<float>(value[1], info), read<float>(value[2], info)};
  } else if constexpr (std::is_same_v<T, bool>) {
    if (value.is_boolean()) return value.get<bool>();
  } else if constexpr (std::is_same_v<T, std::string>) {
    if (value.is_string()) return value.get<std::string>();
  } else {
    const double number = value.is_number() ? value.get<double>() : NAN;
    if (number >= info.least && number <= info.most && (!std::is_integral_v<T> || number == std::floor(number)))
      return T(number);
    throw Error(fmt::format("--{} must be a {} from {} to {}", info.name, kind_of<T>(), info.least, info.most));
  }
  throw Error(fmt::format("--{} must be a {}", info.name, kind_of<T>()));
}

}  // namespace

bool is_live(std::string_view name) {
  static constexpr std::array kOfWholeRenders = {"samples",     "time-limit", "warmup",   "probe",
                                                 "transparent", "layers",     "denoiser", "fallback"};
  return std::ranges::find(kOfWholeRenders, name) == kOfWholeRenders.end();
}

Json describe_settings() {
  Json all = Json::array();
  const Settings defaults;
  for_each_setting(defaults, [&]<typename T>(const T& field, const SettingInfo& info) {
    if (!is_live(info.name)) return;
    all.push_back({{"name", info.name},
                   {"group", info.group},
                   {"help", info.help},
                   {"kind", kind_of<T>()},
                   {"least", info.least},
                   {"most", info.most},
                   {"choices", info.choices},
                   {"default", write(field, info)}});
  });
  return all;
}

Json values_of(const Settings& settings) {
  Json values = Json::object();
  for_each_setting(settings, [&](const auto& field, const SettingInfo& info) {
    if (is_live(info.name)) values[std::string(info.name)] = write(field, info);
  });
  return values;
}

Settings settings_from(const Json& values) {
  Settings settings;
  Json unknown = values;
  for_each_setting(settings, [&]<typename T>(T& field, const SettingInfo& info) {
    const std::string name(info.name);
    if (is_live(name) && unknown.erase(name) > 0) field = read<T>(values[name], info);
  });
  if (!unknown.empty()) throw Error(fmt::format("the viewer has no setting '{}'", unknown.begin().key()));
  return settings;
}

}  // namespace cistern::viewer
