#include "render/trial.h"

#include <cmath>
#include <numeric>

#include "render/images.h"

namespace cistern {
namespace {

using kernel::uint;
using Pair = std::array<Image, 2>;

/// Squares of this side share one estimate of the variance, since a pixel alone would mostly miss its rare paths.
constexpr uint kSide = 4;

/// Two independent images of some of the tiles, each of this many frames.
Pair sample(Device& device, DeviceScene& scene, Plan plan, uint frames, uint seed, const Pulse& pulse) {
  constexpr double kPixels = 65536;
  constexpr uint kBounces = 8;  // a small launch would mostly be waiting for its longest path
  plan.tile_spacing = std::max(uint(std::sqrt(double(plan.grid.width) * plan.grid.height / kPixels)), 2U);
  plan.grid = {std::max(plan.grid.width / plan.tile_spacing, 1U), std::max(plan.grid.height / plan.tile_spacing, 1U)};
  plan.bounces = std::min(plan.bounces, kBounces);
  plan.paths.reuse.temporal = plan.layers = false;
  Pipeline pipeline(device, scene, plan, ~seed, pulse);
  Pair pair;
  for (uint i = 0; i < 2; ++i) {
    for (uint frame = 0; frame < frames; ++frame) {
      pipeline.run_frame(i << kernel::kSequenceIndexBits | frame, true);
      pulse();
    }
    pair[i] = pipeline.image();
  }
  return pair;
}

/// The mean of `value(pixel)` in each square.
template <typename Value>
std::vector<double> by_square(const Image& like, const Value& value) {
  const size_t across = like.width / kSide;
  std::vector<double> means(across * (like.height / kSide));
  for (size_t y = 0; y < size_t{like.height / kSide} * kSide; ++y) {
    for (size_t x = 0; x < across * kSide; ++x) means[y / kSide * across + x / kSide] += value(y * like.width + x);
  }
  for (double& mean : means) mean /= kSide * kSide;
  return means;
}

/// In proportion to the MAPE that the mean of many such images has. `scale` is what each square's error is taken over.
double noise_of(const Pair& pair, const std::vector<double>& scale) {
  const auto variances =
      by_square(pair[0], [&](size_t i) { return std::pow(grey(pair[0].pixels[i]) - grey(pair[1].pixels[i]), 2); });
  double sum = 0;
  for (size_t i = 0; i < variances.size(); ++i) sum += std::sqrt(variances[i]) / scale[i];
  return sum;
}

}  // namespace

bool may_fall_back(const Settings& settings) {
  constexpr uint kFewestFrames = 8;  // that are worth a trial
  const Settings defaults;
  std::vector<const void*> fields;
  for_each_setting(defaults, [&](const auto& field, const SettingInfo& /*info*/) { fields.push_back(&field); });
  auto next = fields.begin();
  bool is_untouched = true;
  for_each_setting(settings, [&]<typename T>(const T& field, const SettingInfo& info) {
    is_untouched &= field == *static_cast<const T*>(*next++) || info.group != "Reuse";
  });
  return is_untouched && settings.method == Method::kPt && settings.warmup == 0 && settings.probe == 1 &&
         settings.samples.value_or(kFewestFrames) >= kFewestFrames && settings.active_denoiser() != Denoiser::kRealTime;
}

bool reuse_pays(Device& device, DeviceScene& scene, const Plan& reusing, const Plan& plain, uint seed,
                const Pulse& pulse) {
  // One frame with reuse must have this much less noise than four plain samples. It was fitted to whole renders.
  const double least_gain = reusing.paths.reuse.rounds > 4 ? 1.4 : 1;
  const Pair reused = sample(device, scene, reusing, 1, seed, pulse);
  const Pair traced = sample(device, scene, plain, 4, seed, pulse);
  auto scale = by_square(reused[0], [&](size_t i) {
    return grey(reused[0].pixels[i]) + grey(reused[1].pixels[i]) + grey(traced[0].pixels[i]) +
           grey(traced[1].pixels[i]);
  });
  const double total = std::accumulate(scale.begin(), scale.end(), 0.0);
  if (total == 0) return true;
  for (double& level : scale) level += 0.01 * total / double(scale.size());

  // The trial's own error, as seeds show it. Plain paths must win by more, or a small image would fall back by chance.
  const double doubt = 1 + 2 / std::sqrt(double(scale.size()));
  const double to_beat = least_gain * noise_of(reused, scale) / doubt;
  const double by_four = noise_of(traced, scale);
  if (by_four < to_beat) return false;
  // Where light is smooth, four stratified samples do better than halve the noise of one, and so it goes on.
  const double by_one = noise_of(sample(device, scene, plain, 1, seed, pulse), scale);
  return by_one == 0 || by_four * std::pow(2 * by_four / by_one, 2) >= to_beat;
}

}  // namespace cistern
