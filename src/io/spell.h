#pragma once

#include <fmt/format.h>

#include <map>
#include <string>
#include <type_traits>

#include "cistern/settings.h"

namespace cistern::io {

/// A setting's value as its option takes it. One that is not set is empty.
template <typename T>
std::string spell(const T& value, const SettingInfo& info = {}) {
  if constexpr (requires { value.has_value(); }) {
    return value ? spell(*value, info) : "";
  } else if constexpr (std::is_same_v<T, bool>) {
    return value ? "on" : "off";
  } else if constexpr (std::is_enum_v<T>) {
    return info.choices[std::size_t(value)];
  } else if constexpr (std::is_same_v<T, Vec3>) {
    return fmt::format("{}", fmt::join(value, ","));
  } else {
    return fmt::format("{}", value);
  }
}

/// Values by their options' names.
using Choices = std::map<std::string, std::string>;

inline Choices without_defaults(Choices choices, const Choices& defaults) {
  std::erase_if(choices, [&](const auto& choice) { return defaults.at(choice.first) == choice.second; });
  return choices;
}

}  // namespace cistern::io
