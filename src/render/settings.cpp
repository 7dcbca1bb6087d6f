#include "cistern/settings.h"

#include <fmt/format.h>

#include <cmath>

#include "cistern/error.h"
#include "cistern/film.h"
#include "cistern/lighting.h"
#include "render/oidn.h"

namespace cistern {
namespace {

template <typename T>
void check_range(const T& value, const SettingInfo& info) {
  if constexpr (requires { value.has_value(); }) {
    if (value) check_range(*value, info);
  } else if constexpr (std::is_same_v<T, Vec3>) {
    for (const float coordinate : value) check_range(coordinate, info);
  } else if constexpr (std::is_same_v<T, SunPosition>) {
    check_range(value.azimuth, sun_settings()[0]);
    check_range(value.elevation, sun_settings()[1]);
  } else if constexpr (std::is_enum_v<T>) {
    if (size_t(value) < info.choices.size()) return;
    throw Error(fmt::format("--{} must be one of {}", info.name, fmt::join(info.choices, ", ")));
  } else if constexpr (std::is_arithmetic_v<T> && !std::is_same_v<T, bool>) {
    if (value >= T(info.least) && value <= T(info.most)) return;
    throw Error(fmt::format("--{} must be from {} to {}, not {}", info.name, info.least, info.most, value));
  }
}

}  // namespace

SettingInfo device_setting() {
  const std::vector<std::string> names = {"auto", "cuda", "cpu", "webgpu"};
  return {"Options", "device", "Where to render; auto takes a GPU if there is one", 0, 0, names};
}

SettingInfo fps_setting() { return {"Film", "fps", "Frames a second; frame N shows the moment N / fps", 1e-3, 1e6}; }

SettingInfo exposure_setting() {
  return {"Options", "exposure", "Of a PNG, JPEG or video, in stops; automatic by default", -100, 100};
}

void check_lighting(const Lighting& lighting) {
  for_each_lighting_setting(lighting, [](const auto& value, const SettingInfo& info) { check_range(value, info); });
}

std::optional<Frames> whole_clip(const Scene& scene, double fps) {
  check_range(fps, fps_setting());
  if (!scene.animation || !(scene.animation->seconds > 0)) return {};
  constexpr double kRounding = 1 - 1e-6;  // a file's times are in single precision
  const double count = std::ceil(scene.animation->seconds * fps * kRounding);
  return Frames{0, std::uint32_t(std::min<double>(count - 1, UINT32_MAX)), fps};
}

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
  check_range(frames.fps, fps_setting());
  if (frames.last < frames.first) throw Error(fmt::format("--frames {}:{} runs backwards", frames.first, frames.last));
  if (settings.at) throw Error("--at and --frames cannot both say what to render");
}

}  // namespace cistern
