#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <type_traits>
#include <vector>

#include "cistern/limits.h"
#include "cistern/scene.h"

namespace cistern {

enum class DeviceKind { kAuto, kCuda, kCpu, kWebGpu };
enum class Method { kPt, kGi, kDi, kReference };
enum class Mis { kPairwise, kBalance, kSupport, kGeometric, kBiased };
enum class LightProposal { kUniform, kPower, kTree };
enum class TargetFunction { kFull, kPhong, kCosine, kRadiance };
enum class Visibility { kReuse, kShade };
enum class History { kAfterSpatial, kBeforeSpatial };
enum class ShiftMap { kHybrid, kHybrid2022, kReconnect, kReplay };
enum class Denoiser { kRealTime, kOidn };

/// A camera of the scene, and changes to it.
struct View {
  std::string camera;
  std::optional<Vec3> position;
  std::optional<Vec3> target;
  std::optional<float> fov;
  float aperture = 0;
  std::optional<float> focus;

  bool operator==(const View&) const = default;
};

/// How to render. `for_each_setting` says what each field means. Those left empty are chosen to suit the rest.
struct Settings {
  Method method = Method::kPt;
  std::uint32_t width = 1920;
  std::uint32_t height = 1080;
  std::uint32_t seed = 0;
  std::uint32_t bounces = limits::kBounces;
  std::optional<std::uint32_t> samples;
  std::optional<float> time_limit;
  std::uint32_t warmup = 0;
  std::uint32_t probe = 1;
  bool transparent = false;
  bool layers = false;
  std::optional<double> at;
  bool denoise = false;
  std::optional<Denoiser> denoiser;
  View view;

  LightProposal lights = LightProposal::kTree;
  std::optional<std::uint32_t> candidates;
  TargetFunction target = TargetFunction::kFull;
  std::optional<Visibility> visibility;
  std::optional<float> bsdf_rays;
  std::optional<float> roulette;
  std::optional<float> indirect_rate;

  bool fallback = true;
  Mis mis = Mis::kPairwise;
  bool temporal = true;
  std::optional<float> cap;
  History history = History::kAfterSpatial;
  std::optional<std::uint32_t> neighbours;
  std::optional<float> radius;
  std::optional<std::uint32_t> rounds;
  std::uint32_t spread = 2;
  ShiftMap shift = ShiftMap::kHybrid;
  bool pairing = true;
  bool rgb_weights = true;
  bool compaction = true;
  bool duplication_map = false;
  bool last_world = true;

  /// The one that runs, if any.
  std::optional<Denoiser> active_denoiser() const {
    return denoise ? denoiser.value_or(Denoiser::kRealTime) : denoiser;
  }
};

/// A run of a film's frames, both ends included. Frame n shows the moment n / fps.
struct Frames {
  std::uint32_t first = 0;
  std::uint32_t last = 0;
  double fps = 24;
};

struct SettingInfo {
  std::string_view group;
  std::string_view name;
  std::string_view help;
  double least = 0;  ///< of a number
  double most = 0;
  std::vector<std::string> choices = {};  ///< of an enumeration, in its order
};

/// Calls `visit(field, info)` for each setting but the size. Options, help and range checks all come from here.
template <typename SomeSettings, typename Visitor>
void for_each_setting(SomeSettings& settings, Visitor visit) {
  constexpr double kAny = UINT32_MAX;
  const auto number = [&](auto& field, auto group, auto name, double least, double most, auto help) {
    visit(field, SettingInfo{group, name, help, least, most});
  };
  const auto choice = [&](auto& field, auto group, auto name, const std::vector<std::string>& choices, auto help) {
    visit(field, SettingInfo{group, name, help, 0, 0, choices});
  };
  const auto other = [&](auto& field, auto group, auto name, auto help) {
    visit(field, SettingInfo{group, name, help});
  };

  const char* group = "Image";
  choice(settings.method, group, "method", {"pt", "gi", "di", "reference"},
         "ReSTIR PT, GI or DI (direct light only), or the plain path tracer");
  number(settings.seed, group, "seed", 0, kAny, "Different seeds give independent images");
  number(settings.bounces, group, "bounces", 1, limits::kBounces,
         "Most scattering events in a path; direct light is 1");
  number(settings.samples, group, "samples", 1, 1e9, "Frames averaged into the image");
  number(settings.time_limit, group, "time-limit", 1e-3, 1e9, "Seconds to render for, not counting loading");
  number(settings.warmup, group, "warmup", 0, 1e9,
         "Frames run first and not shown; any at all choose the defaults for real time");
  number(settings.probe, group, "probe", 1, 64,
         "Spend each NxN square of pixels on its first one, and write only those: a quick reference for a large image");
  other(settings.transparent, group, "transparent", "Leave the background out, and write alpha");
  other(settings.layers, group, "layers", "Add albedo, normal, depth, position, motion and object id to an EXR");
  number(settings.at, group, "at", 0, 1e9, "The moment of the animation to show, in seconds");
  other(settings.denoise, group, "denoise", "Filter the noise out, and anti-alias over time");
  choice(settings.denoiser, group, "denoiser", {"realtime", "oidn"},
         "Denoise with the built-in filter, or with Open Image Denoise");

  group = "Camera";
  other(settings.view.camera, group, "camera", "A camera's name or number; by default the first");
  number(settings.view.position, group, "position", -1e15, 1e15, "Where the camera is");
  number(settings.view.target, group, "target", -1e15, 1e15,
         "What it looks at; with a new position, the scene's centre by default");
  number(settings.view.fov, group, "fov", 0.01, 179, "Its vertical field of view, in degrees");
  number(settings.view.aperture, group, "aperture", 0, 1e15, "The lens's diameter in scene units, for depth of field");
  number(settings.view.focus, group, "focus", 1e-9, 1e15,
         "The depth in focus; by default the target's, or that of the middle of the image");

  group = "Sampling";
  choice(settings.lights, group, "lights", {"uniform", "power", "tree"}, "How light candidates are proposed");
  number(settings.candidates, group, "candidates", 1, 1024,
         "Light candidates at the first bounce; 1/B² as many at bounce B");
  choice(settings.target, group, "target-function", {"full", "phong", "cosine", "radiance"},
         "What DI and GI resample by: the BSDF, or something cheaper");
  choice(settings.visibility, group, "visibility", {"reuse", "shade"},
         "Whether direct light under DI and GI traces shadow rays in reuse, or just one when shading");
  number(settings.bsdf_rays, group, "bsdf-rays", 0, 1, "DI adds a BSDF candidate for lobes up to this roughness");
  number(settings.roulette, group, "roulette", 0, 100, "Paths that carry less than this share of light face roulette");
  number(settings.indirect_rate, group, "indirect-rate", 0.01, 1,
         "The share of pixels that trace a new path each frame, under PT and GI");

  group = "Reuse";
  other(settings.fallback, group, "fallback",
        "Render a PT still by plain paths if a short trial finds that faster; any other option here turns it off");
  choice(settings.mis, group, "mis", {"pairwise", "balance", "support", "geometric", "biased"},
         "How merges weigh their inputs; the last two are biased");
  other(settings.temporal, group, "temporal", "Reuse last frame's samples");
  number(settings.cap, group, "cap", 1, 1e4, "Most confidence in history, in fresh frames");
  choice(settings.history, group, "history", {"after", "before"},
         "Whether history is taken after spatial reuse or before");
  number(settings.neighbours, group, "neighbours", 0, 32, "Partners in each round of spatial reuse");
  number(settings.radius, group, "radius", 1, 120, "How far away they may be in the last round, in pixels");
  number(settings.rounds, group, "rounds", 0, 16, "Rounds of spatial reuse");
  number(settings.spread, group, "spread", 1, 4, "Each round reaches this many times as far as the next");
  choice(settings.shift, group, "shift", {"hybrid", "hybrid2022", "reconnect", "replay"},
         "How PT moves a path to another pixel");
  other(settings.pairing, group, "pairing", "Neighbours choose each other, and share their shifts");
  other(settings.rgb_weights, group, "rgb-weights", "Shade with all inputs of the last merge, not only its winner");
  other(settings.compaction, group, "compaction", "On a GPU, run the shifts that need replay apart from the rest");
  other(settings.duplication_map, group, "duplication-map",
        "Trust history less where neighbours hold the same sample; biased");
  other(settings.last_world, group, "last-world", "Weigh history by the scene as it was; biased without, in motion");
}

/// Of a `DeviceKind`, of `Frames::fps`, and of an exposure.
SettingInfo device_setting();
SettingInfo fps_setting();
SettingInfo exposure_setting();

// A setting's value as its option takes it. One that is not set is empty.
std::string spell(float value, const SettingInfo& info = {});
std::string spell(double value, const SettingInfo& info = {});
std::string spell(const Vec3& value, const SettingInfo& info = {});
template <typename T>
std::string spell(const T& value, const SettingInfo& info = {}) {
  if constexpr (requires { value.has_value(); }) {
    return value ? spell(*value, info) : "";
  } else if constexpr (std::is_same_v<T, bool>) {
    return value ? "on" : "off";
  } else if constexpr (std::is_enum_v<T>) {
    return info.choices[std::size_t(value)];
  } else if constexpr (std::is_integral_v<T>) {
    return std::to_string(value);
  } else {
    return value;
  }
}

/// Throws an `Error` that names the first setting out of range.
void check_settings(const Settings& settings);
void check_settings(const Settings& settings, const Frames& frames);

}  // namespace cistern
