#include "cistern/settings.h"

#include <fmt/format.h>

#include "cistern/error.h"
#include "render/oidn.h"

namespace cistern {
namespace {

template <typename T>
void check_range(const T& value, const SettingInfo& info) {
  if constexpr (requires { value.has_value(); }) {
    if (value) check_range(*value, info);
  } else if constexpr (std::is_same_v<T, Vec3>) {
    for (const float coordinate : value) check_range(coordinate, info);
  } else if constexpr (std::is_arithmetic_v<T> && !std::is_same_v<T, bool>) {
    if (value >= T(info.least) && value <= T(info.most)) return;
    throw Error(fmt::format("--{} must be from {} to {}, not {}", info.name, info.least, info.most, value));
  }
}

}  // namespace

void check_settings(const Settings& settings) {
  for_each_setting(settings, [](const auto& value, const SettingInfo& info) { check_range(value, info); });
  if (std::min(settings.width, settings.height) < 1 || std::max(settings.width, settings.height) > limits::kImageSide) {
    throw Error(fmt::format("--size must be from 1 to {} each way, not {}x{}", limits::kImageSide, settings.width,
                            settings.height));
  }
  if (settings.active_denoiser() == Denoiser::kOidn) check_oidn();
  if (settings.probe > 1 && (settings.layers || settings.transparent))
    throw Error("--probe cannot write layers or alpha");
  if (settings.probe > 1 && settings.active_denoiser()) throw Error("--probe cannot be denoised");
  if (settings.width % settings.probe != 0 || settings.height % settings.probe != 0) {
    throw Error(
        fmt::format("--probe {} does not divide the size {}x{}", settings.probe, settings.width, settings.height));
  }
}

void check_settings(const Settings& settings, const Frames& frames) {
  check_settings(settings);
  check_range(frames.fps, {"", "fps", "", 1e-3, 1e6});
  if (frames.last < frames.first) throw Error(fmt::format("--frames {}:{} runs backwards", frames.first, frames.last));
  if (settings.at) throw Error("--at and --frames cannot both say what to render");
}

}  // namespace cistern
