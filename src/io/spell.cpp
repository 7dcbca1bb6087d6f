#include <fmt/format.h>

#include "cistern/lighting.h"

// Records of films hold these, so they must not change.
namespace cistern {

std::string spell(float value, const SettingInfo& /*info*/) { return fmt::format("{}", value); }

std::string spell(double value, const SettingInfo& /*info*/) { return fmt::format("{}", value); }

std::string spell(const Vec3& value, const SettingInfo& /*info*/) { return fmt::format("{}", fmt::join(value, ",")); }

std::string spell(const SunPosition& sun, const SettingInfo& /*info*/) {
  return fmt::format("{},{}", sun.azimuth, sun.elevation);
}

}  // namespace cistern
