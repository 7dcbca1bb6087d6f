#pragma once

#include <map>
#include <string>

#include "cistern/settings.h"

namespace cistern::io {

/// Values by their options' names.
using Choices = std::map<std::string, std::string>;

/// A visitor for `for_each_setting` and its like.
inline auto spelling_into(Choices& choices) {
  return [&](const auto& value, const SettingInfo& info) { choices.emplace(info.name, spell(value, info)); };
}

inline Choices without_defaults(Choices choices, const Choices& defaults) {
  std::erase_if(choices, [&](const auto& choice) { return defaults.at(choice.first) == choice.second; });
  return choices;
}

}  // namespace cistern::io
