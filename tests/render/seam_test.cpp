#include <cmath>

#include "render/devices.h"
#include "render/images.h"
#include "support/moving_scenes.h"

// Runs of frames that were rendered apart, against the unbroken film.
namespace cistern::test {
namespace {

double distance(const Image& a, const Image& b) {
  double sum = 0;
  for (size_t i = 0; i < a.pixels.size(); ++i) sum += std::abs(grey(a.pixels[i]) - grey(b.pixels[i]));
  return sum;
}

/// Relative, so that the few brightest pixels do not decide it.
double disagreement(const Image& a, const Image& b) {
  double sum = 0;
  for (size_t i = 0; i < a.pixels.size(); ++i)
    sum += std::abs(grey(a.pixels[i]) - grey(b.pixels[i])) / (grey(a.pixels[i]) + grey(b.pixels[i]) + 1e-6);
  return sum;
}

Settings real_time(bool denoise) {
  Settings settings = small_settings(Method::kPt, 48);
  settings.samples = 1;
  settings.warmup = 0;
  settings.bounces = 4;
  settings.denoise = denoise;
  return settings;
}

constexpr double kFps = 240;  // so that little but noise changes

TEST_P(OnDevice, ADenoisedFilmChangesNoMoreAtAJoinThanBetweenOtherFrames) {
  for (const auto scene : {showroom_with_moving_lights, showroom_with_a_moving_camera}) {
    Renderer renderer(scene(), GetParam());
    const auto whole = film(renderer, real_time(true), {0, 144, kFps});
    for (const std::uint32_t join : {48, 144}) {
      const Image apart = film(renderer, real_time(true), {join, join, kFps})[0];
      const Image& before = whole[join - 1];
      EXPECT_LT(distance(apart, before), 1.25 * distance(whole[join], before)) << "frame " << join;
    }
  }
}

// Raw noise is a matter of chance, which no warm-up repeats, so it is the amount that must agree.
TEST_P(OnDevice, ARawFilmIsAsCleanAfterAJoinAsWithout) {
  for (const auto scene : {showroom_with_moving_lights, showroom_with_a_moving_camera}) {
    Renderer renderer(scene(), GetParam());
    const auto noise = [&](std::uint32_t first, std::uint32_t warmup) {
      Settings settings = real_time(false);
      settings.warmup = warmup;
      const Image one = film(renderer, settings, {first, 64, kFps}).back();
      settings.seed = 1;
      return disagreement(one, film(renderer, settings, {first, 64, kFps}).back());
    };
    const double unbroken = noise(0, 0);
    EXPECT_LT(noise(64, 0), 1.1 * unbroken);
    EXPECT_GT(noise(64, 1), 1.1 * unbroken) << "the test cannot tell a cold start";
  }
}

}  // namespace
}  // namespace cistern::test
